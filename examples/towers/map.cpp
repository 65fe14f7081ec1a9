// Draws the map, and everything that stands on it.
#include "picture.hpp"

namespace towers {
namespace {

constexpr float plot_radius = 24;

float distance_to_road(const Scene& scene, Vec2 point) {
  float least = 100;
  for (std::size_t i = 1; i < scene.road.size(); ++i) {
    const Vec2 leg = scene.road[i] - scene.road[i - 1];
    const Vec2 way = point - scene.road[i - 1];
    const float share = (way.x * leg.x + way.y * leg.y) / std::max(0.01F, leg.x * leg.x + leg.y * leg.y);
    least = std::min(least, length(way - leg * std::clamp(share, 0.F, 1.F)));
  }
  return least;
}

Vec2 scattered_pixel(int number, int salt) {
  return {hash_noise(number, salt) * map_area.width, hash_noise(number, salt + 1) * map_area.height};
}

void draw_ground(Canvas& canvas, const Scene& scene) {
  canvas.gradient(map_area, rgb(0x52803F), rgb(0x3F6D3C));
  for (int tuft = 0; tuft < 220; ++tuft) {
    const Vec2 root = scattered_pixel(tuft, 10);
    for (const float lean : {-3.F, 3.F})
      canvas.polygon({root + Vec2{-1.5F, 0}, root + Vec2{lean, -7}, root + Vec2{1.5F, 0}}, rgb(0x679650));
  }
  for (const auto& [width, colour] : {std::pair{54.F, rgb(0x7D6B44)}, {46.F, rgb(0xCDB483)}}) {
    for (std::size_t i = 1; i < scene.road.size(); ++i)
      canvas.line(to_pixels(scene.road[i - 1]), to_pixels(scene.road[i]), width, colour);
  }
  for (int pebble = 0; pebble < 900; ++pebble) {
    const Vec2 pixel = scattered_pixel(pebble, 20);
    if (distance_to_road(scene, pixel * (1 / pixels_per_pace)) < 0.48F) canvas.ellipse(pixel, {3, 2}, rgb(0xB89E6E));
  }
}

// Trees grow wherever the sheets leave room, so they follow an edit of the road or the plots.
void draw_trees(Canvas& canvas, const Scene& scene) {
  for (int tree = 0; tree < 330; ++tree) {
    const Vec2 pixel = scattered_pixel(tree, 30);
    const Vec2 point = pixel * (1 / pixels_per_pace);
    const auto is_near = [&](const Plot& plot) { return length(plot.point - point) < 1.6F; };
    if (distance_to_road(scene, point) < 1.7F || std::ranges::any_of(scene.plots, is_near)) continue;
    if (!scene.road.empty() && length(scene.road.back() - point) < 2.6F) continue;
    const float radius = 14 + 9 * hash_noise(tree, 32);
    const Colour leaves = mix(rgb(0x24512F), rgb(0x3B6B2F), hash_noise(tree, 33));
    canvas.disc(pixel + Vec2{4, 5}, radius, rgb(0x0B1A10).faded(0.25F));
    canvas.disc(pixel, radius, leaves);
    canvas.disc(pixel - Vec2{radius, radius} * 0.2F, radius * 0.62F, mix(leaves, rgb(0x8FBF5A), 0.22F));
  }
}

void draw_castle(Canvas& canvas, Vec2 gate) {
  canvas.placed({.origin = gate + Vec2{28, 0}}, [&] {
    canvas.rectangle({-38, -42, 92, 100}, rgb(0x0B1A10).faded(0.3F));
    canvas.rectangle({-44, -48, 88, 96}, rgb(0xC9C7C0));
    canvas.rectangle({-34, -38, 68, 76}, rgb(0x77787F));
    canvas.rectangle({-46, -17, 13, 34}, rgb(0x4E311B));
    canvas.rectangle({-18, -22, 42, 22}, rgb(0x4D7FC4));
    canvas.rectangle({-18, 0, 42, 22}, rgb(0x35599A));
    for (const Vec2 corner : {Vec2{-42, -46}, Vec2{42, -46}, Vec2{-42, 46}, Vec2{42, 46}}) {
      canvas.disc(corner, 16, rgb(0xDAD8D0));
      canvas.disc(corner, 11, rgb(0x35599A));
      canvas.disc(corner, 2.5F, gold_colour);
    }
  });
}

void draw_plot(Canvas& canvas, const Plot& plot) {
  const Vec2 pixel = to_pixels(plot.point);
  canvas.disc(pixel, plot_radius, rgb(0x8E8F80));
  canvas.disc(pixel, plot_radius - 3.5F, rgb(0x62583F));
  if (!plot.free) return;
  for (const Vec2 arm : {Vec2{7, 0}, Vec2{0, 7}}) canvas.line(pixel - arm, pixel + arm, 3, rgb(0xB5AB8A));
}

// Shows the range of the tower under the pointer, or of the tower that a click would buy.
void draw_range(Canvas& canvas, const Scene& scene, const Controls& controls) {
  const Plot* plot = plot_at(scene, controls.pointer);
  if (plot == nullptr) return;
  const Vec2 pixel = to_pixels(plot->point);
  const Colour white = rgb(0xFFFFFF).faded(0.6F);
  if (plot->free) {
    const Offer& offer = scene.offers[static_cast<std::size_t>(controls.selected)];
    draw_circle(canvas, pixel, offer.range * pixels_per_pace, scene.gold >= offer.price ? white : rgb(0xFF4D40));
  } else if (const auto tower = std::ranges::find(scene.towers, plot->point, &Tower::point);
             tower != scene.towers.end()) {
    draw_circle(canvas, pixel, tower->range * pixels_per_pace, white);
  }
}

void draw_banner(Canvas& canvas, const Scene& scene, const Controls& controls) {
  constexpr float middle = map_area.width / 2;
  if (scene.phase == Phase::won || scene.phase == Phase::lost) {
    const bool won = scene.phase == Phase::won;
    canvas.rectangle({0, 280, map_area.width, 150}, rgb(0x12141D).faded(0.86F));
    canvas.text({middle, 355}, won ? "The castle stands" : "The castle has fallen",
                {.size = 48, .colour = won ? gold_colour : rgb(0xFF6B5E), .align = Align::centre, .face = Face::title});
    canvas.text({middle, 398}, "Press R to play again", {.size = 18, .align = Align::centre});
  }
  const std::string_view words = scene.notice.empty() && controls.paused ? "Paused" : std::string_view{scene.notice};
  if (words.empty()) return;
  const TextStyle style{.size = 18, .align = Align::centre};
  const Vec2 reach{canvas.text_width(words, style) / 2, 0};
  canvas.line(Vec2{middle, 40} - reach, Vec2{middle, 40} + reach, 38, rgb(0x12141D));
  canvas.text({middle, 46}, words, style);
}

}  // namespace

const Plot* plot_at(const Scene& scene, Vec2 pixel) {
  const auto found = std::ranges::find_if(
      scene.plots, [&](const Plot& plot) { return length(to_pixels(plot.point) - pixel) <= plot_radius + 4; });
  return found == scene.plots.end() ? nullptr : &*found;
}

void draw_map(Canvas& canvas, const Scene& scene, const Controls& controls) {
  draw_ground(canvas, scene);
  draw_trees(canvas, scene);
  for (const Plot& plot : scene.plots) draw_plot(canvas, plot);
  draw_range(canvas, scene, controls);
  for (const Enemy& enemy : scene.enemies) draw_enemy(canvas, enemy);
  if (!scene.road.empty()) draw_castle(canvas, to_pixels(scene.road.back()));
  for (const Tower& tower : scene.towers) draw_tower(canvas, to_pixels(tower.point), tower.kind, tower.heading);
  for (const Shot& shot : scene.shots) draw_shot(canvas, shot);
  for (const Coin& coin : scene.coins) draw_coin(canvas, coin);
  draw_banner(canvas, scene, controls);
}

}  // namespace towers
