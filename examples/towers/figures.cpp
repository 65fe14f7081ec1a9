// Draws the towers, enemies, shots and coins.
#include "picture.hpp"

namespace towers {
namespace {

constexpr Colour shadow_colour = rgb(0x0B1A10).faded(0.3F);

// Each of these draws a figure at the origin that faces right. `step` swings between -1 and 1 as it walks.
void draw_goblin(Canvas& canvas, Colour skin, float step) {
  canvas.line({2 * step - 3, 8}, {2 * step + 15, 8}, 2, rgb(0xE8E2D0));
  canvas.ellipse({-1, 0}, {6.5F, 9}, rgb(0x7A2F2A));
  canvas.polygon({{3, 0}, {-3, -12}, {-1, 0}}, skin);
  canvas.polygon({{3, 0}, {-3, 12}, {-1, 0}}, skin);
  canvas.disc({2, 0}, 5.5F, skin);
}

void draw_wolf(Canvas& canvas, Colour fur, float step) {
  const Colour dark = mix(fur, rgb(0x000000), 0.35F);
  canvas.limb({-8, 0}, 3, {-18, 3 * step}, 1.2F, dark);
  canvas.limb({-7, 0}, 4.5F, {3, 0}, 5.5F, fur);
  canvas.limb({8, 0}, 4.5F, {15, 0}, 1.8F, dark);
  for (const float side : {-1.F, 1.F}) canvas.polygon({{9, 3 * side}, {4, 7 * side}, {5, 2 * side}}, dark);
}

void draw_ogre(Canvas& canvas, Colour skin, float step) {
  canvas.limb({4 * step, 15}, 2, {4 * step + 22, 13}, 5, rgb(0x5B3A22));
  canvas.ellipse({0, 0}, {11, 16}, skin);
  for (const float side : {-1.F, 1.F}) {
    canvas.disc({5 + 4 * step * side, 15 * side}, 4.5F, skin);
    canvas.disc({-1, 11 * side}, 7, rgb(0x4A505C));
  }
  canvas.disc({4, 0}, 7, mix(skin, rgb(0xFFFFFF), 0.25F));
}

}  // namespace

void draw_circle(Canvas& canvas, Vec2 centre, float radius, Colour colour) {
  constexpr int sides = 64;
  canvas.disc(centre, radius, colour.faded(0.2F));
  std::vector<CrossSection> edge;
  for (int i = 0; i <= sides; ++i) {
    const Vec2 way = polar(2 * pi * static_cast<float>(i) / sides);
    edge.push_back({centre + way * std::max(0.F, radius - 5), centre + way * radius, colour.faded(0), colour});
  }
  canvas.ribbon(edge);
}

void draw_tower(Canvas& canvas, Vec2 pixel, TowerKind kind, float heading) {
  constexpr std::array floors{rgb(0xA9743F), rgb(0x9B4538), rgb(0x2F5F94)};
  canvas.disc(pixel + Vec2{4, 5}, 24, shadow_colour);
  canvas.disc(pixel, 23, rgb(0x77787F));
  for (int stone = 0; stone < 8; ++stone) {
    canvas.placed({.origin = pixel, .angle = pi * static_cast<float>(stone) / 4}, [&] {
      canvas.polygon({{16, -4}, {23, -5.5F}, {23, 5.5F}, {16, 4}}, rgb(0xC9C7C0));
    });
  }
  canvas.disc(pixel, 16.5F, floors[static_cast<std::size_t>(kind)]);
  canvas.placed({.origin = pixel, .angle = heading}, [&] {
    if (kind == TowerKind::archer) {
      for (const float side : {-1.F, 1.F}) {
        canvas.line({-7, 0}, {3, 15 * side}, 1.2F, rgb(0xFFF6DC));
        canvas.limb({12, 0}, 2.6F, {3, 15 * side}, 1.4F, rgb(0x3A2414));
      }
      canvas.line({-11, 0}, {18, 0}, 4, rgb(0x4E311B));
    } else if (kind == TowerKind::cannon) {
      canvas.limb({-3, 0}, 9, {21, 0}, 5.5F, rgb(0x1F2128));
      canvas.line({-4, -3}, {19, -2}, 2, rgb(0x626877));
    } else {
      canvas.glow({}, {30, 30}, frost_colour.faded(0.4F));
      canvas.polygon({{17, 0}, {0, 9}, {-12, 0}, {0, -9}}, frost_colour);
      canvas.polygon({{17, 0}, {-12, 0}, {0, -9}}, rgb(0xF0FBFF));
    }
  });
}

void draw_enemy(Canvas& canvas, const Enemy& enemy) {
  constexpr std::array skins{rgb(0x69B82E), rgb(0x5C6070), rgb(0x9C5FA8)};
  constexpr std::array radii{11.F, 11.F, 19.F};
  const auto kind = static_cast<std::size_t>(enemy.kind);
  const Colour skin = enemy.chilled ? mix(skins[kind], rgb(0x4DB8FF), 0.7F) : skins[kind];
  const float step = std::sin(enemy.walked * 6);
  // Each enemy is drawn a little off the middle of the road, so that a pack does not look like one enemy.
  const auto number = static_cast<int>(enemy.id.number % 1000);
  const Vec2 pixel = to_pixels(enemy.point) + Vec2{hash_noise(number, 1) - 0.5F, hash_noise(number, 2) - 0.5F} * 18;

  canvas.disc(pixel + Vec2{2, 3}, radii[kind], shadow_colour.faded(0.7F));
  canvas.placed({.origin = pixel, .angle = enemy.heading + 0.1F * step, .stretch = {1.15F, 1.15F}}, [&] {
    constexpr std::array figures{draw_goblin, draw_wolf, draw_ogre};
    figures[kind](canvas, skin, step);
  });
  if (enemy.health >= 1) return;
  const Rect bar{pixel.x - radii[kind], pixel.y - radii[kind] - 10, 2 * radii[kind], 4};
  canvas.rectangle({bar.x - 1, bar.y - 1, bar.width + 2, bar.height + 2}, rgb(0x201A1A));
  canvas.rectangle({bar.x, bar.y, bar.width * std::max(0.F, enemy.health), bar.height},
                   mix(rgb(0xFF4D40), rgb(0x8BE060), enemy.health));
}

void draw_shot(Canvas& canvas, const Shot& shot) {
  const Vec2 pixel = to_pixels(shot.point);
  const Colour colour = shot.chills ? frost_colour : rgb(0xFF8A2B);
  if (shot.burst > 0) {
    const float radius = shot.splash * pixels_per_pace * std::sqrt(shot.burst);
    draw_circle(canvas, pixel, radius, colour.faded(1 - shot.burst * shot.burst));
    canvas.glow(pixel, {radius, radius}, colour.faded(1 - shot.burst));
    return;
  }
  canvas.placed({.origin = pixel, .angle = shot.heading}, [&] {
    if (shot.splash > 0) {
      canvas.limb({-18, 0}, 1, {}, 4.5F, colour.faded(0.55F));
      canvas.disc({}, 5, shot.chills ? rgb(0xF0FBFF) : rgb(0x1F2128));
    } else {
      canvas.line({-13, 0}, {3, 0}, 2, rgb(0x3A2414));
      canvas.polygon({{8, 0}, {1, 3.5F}, {1, -3.5F}}, rgb(0xFFFFFF));
    }
  });
}

void draw_coin(Canvas& canvas, const Coin& coin) {
  const Vec2 pixel = to_pixels(coin.point);
  const float opacity = ramp(1, 0.6F, coin.progress);
  canvas.disc(pixel, 7, rgb(0x8A5A12).faded(opacity));
  canvas.disc(pixel, 5.5F, gold_colour.faded(opacity));
  canvas.text(pixel + Vec2{9, 5}, "+" + std::to_string(coin.worth),
              {.size = 15, .colour = rgb(0xFFFFFF).faded(opacity), .face = Face::title});
}

}  // namespace towers
