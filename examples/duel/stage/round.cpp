#include "stage/round.hpp"

#include "stage/hud.hpp"

namespace duel {
namespace {

constexpr std::size_t rewind_seconds = 10;

}  // namespace

void Round::step(const Controls& controls) {
  if (past_.size() == rewind_seconds * steps_per_second) past_.pop_front();
  fight_.snapshot(past_.emplace_back(Moment{scene_}).fight);
  fight_.step(controls);
  scene_.step();
}

void Round::step_back() {
  if (past_.empty()) return;
  fight_.restore(past_.back().fight);
  scene_ = std::move(past_.back().scene);
  past_.pop_back();
}

void Round::draw(Canvas& canvas, View view) const {
  if (view.rewinding) view.fraction = past_.empty() ? 1 : 1 - view.fraction;
  scene_.draw(canvas, view);
  if (view.rewinding) draw_rewind(canvas, static_cast<float>(past_.size()) * step_seconds, rewind_seconds);
}

}  // namespace duel
