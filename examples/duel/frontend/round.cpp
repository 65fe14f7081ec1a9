#include "frontend/round.hpp"

#include "frontend/hud.hpp"

namespace duel {
namespace {

constexpr std::size_t rewind_seconds = 10;

}  // namespace

void Round::step(const Controls& controls) {
  if (history_.size() == rewind_seconds * steps_per_second) history_.pop_front();
  fight_.snapshot(history_.emplace_back(Snapshot{scene_}).fight);
  fight_.step(controls);
  scene_.step();
}

void Round::step_back() {
  if (history_.empty()) return;
  fight_.restore(history_.back().fight);
  scene_ = std::move(history_.back().scene);
  history_.pop_back();
}

void Round::draw(Canvas& canvas, View view) const {
  if (view.rewinding) view.fraction = history_.empty() ? 1 : 1 - view.fraction;
  scene_.draw(canvas, view);
  if (view.rewinding) draw_rewind(canvas, static_cast<float>(history_.size()) * step_seconds, rewind_seconds);
}

}  // namespace duel
