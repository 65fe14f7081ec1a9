// Draws the panel with the gold, the lives and the towers that are for sale.
#include <fmt/format.h>

#include "picture.hpp"

namespace towers {
namespace {

constexpr float left = map_area.width + 22;
constexpr float right = scene_size.x - 22;
constexpr Colour text_colour = rgb(0xECE8DD);
constexpr Colour faint = rgb(0x9298AC);

void draw_statistic(Canvas& canvas, float y, std::string_view name, std::string_view value, Colour colour) {
  canvas.text({left, y}, name, {.colour = faint});
  canvas.text({right, y}, value, {.size = 24, .colour = colour, .align = Align::right, .face = Face::title});
}

void draw_button(Canvas& canvas, const Scene& scene, TowerKind kind, bool selected) {
  constexpr std::array titles{"1  Archer", "2  Cannon", "3  Frost"};
  constexpr std::array summaries{"Quick, one target", "Slow, hits a crowd", "Slows a crowd"};
  const auto index = static_cast<std::size_t>(kind);
  const int price = scene.offers[index].price;
  const Rect area = button_of(kind);
  canvas.rectangle(area, rgb(selected ? 0x2B3047 : 0x1C1F2D));
  if (selected) canvas.outline(area, 2, gold_colour);
  draw_tower(canvas, {area.x + 36, area.y + area.height / 2}, kind, -pi / 4);
  canvas.text({area.x + 74, area.y + 32}, titles[index], {.size = 17, .colour = text_colour});
  canvas.text({area.x + 74, area.y + 55}, summaries[index], {.size = 13, .colour = faint});
  canvas.text({right - 12, area.y + 32}, std::to_string(price),
              {.size = 17, .colour = scene.gold >= price ? gold_colour : rgb(0x6B6F80), .align = Align::right});
}

}  // namespace

Rect button_of(TowerKind kind) { return {left, 292 + 86 * static_cast<float>(kind), right - left, 76}; }

void draw_panel(Canvas& canvas, const Scene& scene, const Controls& controls) {
  canvas.rectangle({map_area.width, 0, scene_size.x - map_area.width, scene_size.y}, rgb(0x12141D));
  canvas.text({left, 58}, "Towers", {.size = 30, .colour = text_colour, .face = Face::title});
  draw_statistic(canvas, 114, "gold", std::to_string(scene.gold), gold_colour);
  draw_statistic(canvas, 154, "lives", std::to_string(scene.lives), rgb(0xFF6B5E));
  draw_statistic(canvas, 194, "wave", fmt::format("{} of {}", scene.wave, scene.last_wave), text_colour);
  if (scene.phase == Phase::prepare) {
    canvas.text({left, 236}, fmt::format("The next wave comes in {:.0f} s.", std::ceil(scene.countdown)),
                {.size = 15, .colour = text_colour});
    canvas.text({left, 258}, "Press Enter to call it now.", {.size = 13, .colour = faint});
  } else if (scene.phase == Phase::fight) {
    canvas.text({left, 236}, fmt::format("Enemies on the road: {}", scene.enemies.size()),
                {.size = 15, .colour = text_colour});
  }
  for (const TowerKind kind : {TowerKind::archer, TowerKind::cannon, TowerKind::frost})
    draw_button(canvas, scene, kind, kind == controls.selected);

  canvas.text({left, 624}, "Click a plot to build", {.size = 15, .colour = gold_colour});
  canvas.text({left, 648}, "Right-click a tower to sell it.", {.size = 13, .colour = faint});
  canvas.text({left, 672}, "Space pauses. Hold F to hurry.", {.size = 13, .colour = faint});
  canvas.text({left, 696}, "R starts again.", {.size = 13, .colour = faint});
}

}  // namespace towers
