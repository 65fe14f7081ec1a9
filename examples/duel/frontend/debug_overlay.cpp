#include "frontend/debug_overlay.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace duel {
namespace {

constexpr Colour hit_colour = rgb(0xFF5A4A);
constexpr Colour hurt_colour = rgb(0x5CF29A);

void draw_box(Canvas& canvas, const stance::kit::Box& box) {
  const auto frame = [&](float inset, Colour colour) {
    const Vec2 size = box.size - Vec2{2 * inset, 2 * inset}, corner = box.centre - size * 0.5F;
    canvas.rectangle({corner.x, corner.y, size.x, size.y}, colour.faded(0.14F));
    canvas.outline({corner.x, corner.y, size.x, size.y}, 2, colour);
  };
  if (box.strikes != 0) frame(0, hit_colour);
  if (box.layers != 0) frame(box.strikes != 0 ? 3.F : 0.F, hurt_colour);
}

void draw_states(Canvas& canvas, const Fight& fight, const Fighter& fighter, Colour colour) {
  constexpr float top = 84, line_height = 20, padding = 12;
  struct Line {
    std::string text;
    TextStyle style;
  };
  std::vector<Line> lines;
  for (const std::string_view state : fighter.machine.states()) lines.push_back({std::string{state}, {17, colour}});
  const auto changes = fight.changes(fighter.actor);
  for (std::size_t i = changes.size(); i-- > 0;) {
    const Change& change = changes[i];
    const double seconds = static_cast<double>(change.step) * step_time;
    lines.push_back({fmt::format("{:.2f}s   {} → {}", seconds, change.from, change.to), {14, palette::mist}});
  }

  float width = 312;
  for (const Line& line : lines) width = std::max(width, canvas.text_width(line.text, line.style) + 2 * padding);
  const float left = fighter.actor == Actor::player ? 36 : arena_width - 36 - width;
  canvas.rectangle({left, top, width, line_height * static_cast<float>(lines.size()) + 18},
                   palette::night.faded(0.75F));
  float baseline = top + 4;
  for (const Line& line : lines) canvas.text({left + padding, baseline += line_height}, line.text, line.style);
}

}  // namespace

void draw_debug_overlay(Canvas& canvas, const Fight& fight) {
  fight.collisions().for_each([&](const stance::kit::Box& box) { draw_box(canvas, box); });
  draw_states(canvas, fight, fight.player(), palette::amber);
  draw_states(canvas, fight, fight.boss(), palette::danger);
  constexpr float middle = arena_width / 2;
  canvas.text({middle, 40}, fmt::format("step {}", fight.steps()), {14, palette::mist, Align::centre});
  canvas.text({middle - 10, 62}, "□ hit box", {14, hit_colour, Align::right});
  canvas.text({middle + 10, 62}, "□ hurt box", {14, hurt_colour});
}

}  // namespace duel
