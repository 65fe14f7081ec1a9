#include "frontend/title.hpp"

#include "frontend/backdrop.hpp"
#include "frontend/clip_poses.hpp"
#include "frontend/hud.hpp"

namespace duel {
namespace {

constexpr Vec2 fox_place{470, floor_y};
constexpr Vec2 heron_place{820, floor_y};

}  // namespace

Title::Title(bool hard)
    : fox_{fox(), fox_place, 1, standing(0)}, heron_{heron(hard), heron_place, -1, standing(0)}, hard_{hard} {}

void Title::step() {
  time_ += step_seconds;
  fox_.step(fox_place, 1, standing(time_));
  heron_.step(heron_place, -1, standing(time_ * 0.6F));
}

void Title::draw(Canvas& canvas, float fraction, bool gamepad, bool has_choice) const {
  const float time = time_ + fraction * step_seconds;
  draw_backdrop(canvas, time, fox_place.x, hard_ ? 1 : 0);
  heron_.draw(canvas, fraction);
  fox_.draw(canvas, fraction);
  draw_foreground(canvas, time);
  draw_banner(canvas, "THE FOX AND THE HERON", gamepad ? "Press A to fight" : "Press Space or click to fight",
              palette::amber);
  if (has_choice) {
    canvas.text({arena_width / 2, 662}, hard_ ? "←   THE ELDER HERON (HARD)   →" : "←   THE HERON   →",
                {20, hard_ ? palette::danger : palette::paper, Align::centre});
  }
  draw_controls(canvas, gamepad);
}

}  // namespace duel
