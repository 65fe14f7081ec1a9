#include "frontend/backdrop.hpp"

namespace duel {
namespace {

constexpr float margin = 80;  // drawn outside the arena, for parallax scrolling and screen shake
constexpr float span = arena_width + 2 * margin;
constexpr float horizon = 520;
constexpr Vec2 moon{850, 235};
constexpr Colour haze = rgb(0x46748A);

float anywhere(int index, int salt) { return hash_noise(index, salt) * span - margin; }

void draw_sky(Canvas& canvas, float time, Colour moonlight) {
  constexpr Colour middle = rgb(0x1B2D52);
  canvas.gradient({-margin, -margin, span, 260 + margin}, rgb(0x090E26), middle);
  canvas.gradient({-margin, 260, span, horizon - 260}, middle, haze);
  for (int i = 0; i < 90; ++i) {
    const float twinkle = 0.5F + 0.3F * std::sin(time * (1 + 2 * hash_noise(i, 3)) + hash_noise(i, 4) * 9);
    const float height = hash_noise(i, 2);
    canvas.disc({anywhere(i, 1), height * 360}, 0.2F + 0.8F * hash_noise(i, 5),
                palette::paper.faded(twinkle * (1 - height)));
  }
  canvas.glow(moon, {330, 330}, moonlight.faded(0.42F));
  canvas.disc(moon, 92, mix(moonlight, haze, 0.34F));
  for (int i = 0; i < 9; ++i) {
    const Vec2 crater = moon + polar(static_cast<float>(i) * 2.4F, 22 + 46 * hash_noise(i, 7));
    canvas.disc(crater, 6 + 15 * hash_noise(i, 8), haze.faded(0.13F));
  }
  for (int i = 0; i < 7; ++i) {
    const Vec2 at{std::fmod(hash_noise(i, 9) * 1900 + time * (4 + 6 * hash_noise(i, 10)), 1900.F) - 300,
                  130 + 32 * static_cast<float>(i)};
    canvas.ellipse(at, {150 + 90 * hash_noise(i, 11), 7}, rgb(0x3B5680).faded(0.4F));
    canvas.ellipse(at + Vec2{55, -9}, {95, 7}, rgb(0x3B5680).faded(0.3F));
  }
}

void draw_hills(Canvas& canvas, float top, float height, float phase, Colour colour) {
  std::vector<CrossSection> sections;
  for (float x = -margin; x <= arena_width + margin; x += 16) {
    const float rise = std::abs(std::sin(x / 210 + phase)) * -0.9F + 0.3F * std::sin(x / 67 + phase * 3) +
                       0.08F * std::sin(x / 19 + phase);
    sections.push_back({{x, top - height * (rise + 0.5F)}, {x, horizon}, colour, mix(colour, haze, 0.75F)});
  }
  canvas.ribbon(sections);
}

void draw_water(Canvas& canvas, float time, Colour moonlight) {
  canvas.gradient({-margin, horizon, span, floor_y - horizon}, rgb(0x3A6479), rgb(0x162C44));
  for (int i = 0; i < 11; ++i) {
    const auto depth = static_cast<float>(i);
    const float sway = std::sin(time * 0.9F + depth * 2.1F) * (10 + 3 * depth);
    canvas.ellipse({moon.x + sway, horizon + 5 + depth * 7.5F}, {26 + 44 * hash_noise(i, 12), 1.6F},
                   moonlight.faded(0.2F - depth * 0.014F));
  }
}

void draw_aqueduct(Canvas& canvas, float left, int arches, Colour colour) {
  constexpr float bay = 104, pier = 22, top = 340, spring = 412, foot = horizon + 26;
  for (int i = 0; i <= arches; ++i) {
    const float x = left + bay * static_cast<float>(i);
    canvas.gradient({x, top - 14 * hash_noise(i, arches), pier, foot - top}, colour, mix(colour, haze, 0.35F));
    canvas.gradient({x, foot - 14, pier, 60}, mix(colour, haze, 0.35F), colour.faded(0));
    canvas.rectangle({x - 4, spring, pier + 8, 6}, colour);
    // The last arch has fallen, and leaves a stump.
    const float end = i == arches ? 1.15F : pi;
    std::vector<CrossSection> sections;
    for (float step = 0; step <= 16; ++step) {
      const Vec2 under = Vec2{x + (bay + pier) / 2, spring} + polar(pi + end * step / 16, (bay - pier) / 2);
      sections.push_back({{under.x, top + (i == arches ? step * 1.6F : 0)}, under, colour, colour});
    }
    canvas.ribbon(sections);
  }
}

void draw_reed(Canvas& canvas, Vec2 root, float height, float bend, Colour colour, bool has_head) {
  const auto point = [&](float t) { return root + Vec2{bend * t * t, -height * t}; };
  std::vector<CrossSection> sections;
  for (float t = 0; t <= 1; t += 0.25F) {
    const Vec2 side{1.8F * (1 - t) + 0.1F, 0};
    sections.push_back({point(t) - side, point(t) + side, colour, colour});
  }
  canvas.ribbon(sections);
  if (has_head) canvas.line(point(0.76F), point(0.9F), 5, colour);
}

// The reeds are tallest at the sides, so that they do not hide the fight.
void draw_reeds(Canvas& canvas, float time, int count, float base, float tallest, Colour colour) {
  for (int i = 0; i < count; ++i) {
    const float x = anywhere(i, count);
    const float height =
        tallest * mix(0.2F, 1, ease(250, 640, std::abs(x - arena_width / 2))) * mix(0.4F, 1, hash_noise(i, 14));
    const float bend = height * (0.5F * hash_noise(i, 15) - 0.2F + 0.07F * std::sin(time * 1.3F + x / 90));
    draw_reed(canvas, {x, base}, height, bend, colour, i % 4 == 0 && height > 60);
  }
}

void draw_lantern(Canvas& canvas, float x, float side, float time) {
  constexpr Colour wood = rgb(0x0F1A2C);
  canvas.limb({x, floor_y}, 6, {x + side * 6, 372}, 3.5F, wood);
  canvas.limb({x - side * 8, 392}, 3.5F, {x + side * 62, 378}, 2, wood);
  canvas.placed({{x + side * 50, 380}, 0.08F * std::sin(time * 1.5F + x)}, [&] {
    canvas.line({0, 0}, {0, 22}, 1, wood);
    canvas.glow({0, 40}, {130, 130}, palette::fox.faded(0.4F + 0.04F * std::sin(time * 9 + x)));
    canvas.ellipse({0, 40}, {13, 18}, rgb(0xE89A4A));
    canvas.ellipse({0, 40}, {7, 17}, rgb(0xFFD98C));
    for (const float y : {22.F, 58.F}) canvas.line({-6, y}, {6, y}, 4, wood);
  });
}

void draw_causeway(Canvas& canvas) {
  canvas.rectangle({-margin, floor_y - 8, span, 110 + margin}, palette::night);
  canvas.gradient({-margin, floor_y - 8, span, 20}, rgb(0x33485F), rgb(0x566E84));
  canvas.rectangle({-margin, floor_y + 11, span, 1.5F}, rgb(0x86A0B0));
  for (int row = 0; row < 3; ++row) {
    const auto depth = static_cast<float>(row);
    float x = -margin - 40 * depth;
    for (int i = 0; x < arena_width + margin; ++i) {
      const float width = 70 + 80 * hash_noise(i, 20 + row);
      const Colour stone = mix(rgb(0x26364E), palette::night, 0.25F * depth + 0.25F * hash_noise(i, 30 + row));
      canvas.gradient({x, floor_y + 14 + 30 * depth, width - 3, 28}, stone, mix(stone, palette::night, 0.3F));
      if (row == 0) canvas.line({x - 1, floor_y + 10}, {mix(x, arena_width / 2, 0.03F), floor_y - 7}, 0.6F, stone);
      x += width;
    }
  }
}

void draw_fireflies(Canvas& canvas, float time) {
  for (int i = 0; i < 22; ++i) {
    const float own_time = time * (0.2F + 0.3F * hash_noise(i, 41)) + 20 * hash_noise(i, 42);
    const Vec2 at{anywhere(i, 40) + 50 * std::sin(own_time),
                  440 + 140 * hash_noise(i, 43) + 25 * std::sin(own_time * 1.7F)};
    const Colour light = rgb(0xD6F59A).faded(ramp(-0.4F, 1, std::sin(own_time * 4)));
    canvas.glow(at, {11, 11}, light.faded(0.6F));
    canvas.disc(at, 0.8F, light);
  }
}

}  // namespace

void draw_backdrop(Canvas& canvas, float time, float focus, float anger) {
  const Colour moonlight = mix(palette::paper, rgb(0xFF7F8C), anger);
  const auto layer = [&](float slide, auto draw) { canvas.placed({{(arena_width / 2 - focus) * slide, 0}}, draw); };
  draw_sky(canvas, time, moonlight);
  layer(0.008F, [&] { draw_hills(canvas, 390, 85, 0.6F, rgb(0x253E60)); });
  layer(0.018F, [&] { draw_hills(canvas, 462, 46, 2.3F, rgb(0x1D3552)); });
  draw_water(canvas, time, moonlight);
  layer(0.035F, [&] {
    draw_aqueduct(canvas, -60, 4, rgb(0x1A2E49));
    canvas.placed({.origin = {arena_width, 0}, .stretch = {-1, 1}},
                  [&] { draw_aqueduct(canvas, -40, 2, rgb(0x1A2E49)); });
  });
  for (int i = 0; i < 4; ++i) {
    const float x = std::fmod(static_cast<float>(i) * 520 + time * 12, 2080.F) - 400;
    canvas.glow({x, horizon + 8}, {400, 55}, palette::mist.faded(0.2F));
  }
  layer(0.06F, [&] { draw_reeds(canvas, time, 150, floor_y, 150, rgb(0x11223A)); });
  draw_fireflies(canvas, time);
  draw_lantern(canvas, 70, 1, time);
  draw_lantern(canvas, arena_width - 70, -1, time);
  draw_causeway(canvas);
}

void draw_foreground(Canvas& canvas, float time) {
  draw_reeds(canvas, time, 70, arena_height + 15, 130, rgb(0x04060F));
}

}  // namespace duel
