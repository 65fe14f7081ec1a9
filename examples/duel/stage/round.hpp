// A fight, its picture, and their recent past.
#pragma once

#include <deque>

#include "stage/scene.hpp"

namespace duel {

class Round {
 public:
  Round(const Charts& charts, const FightOptions& options) : fight_{charts, options} {}

  void step(const Controls& controls);
  /// Undoes a step, if one is remembered. Dust and feathers go back with it.
  void step_back();
  void draw(Canvas& canvas, View view) const;

  Fight& fight() { return fight_; }

 private:
  struct Moment {
    Scene scene;
    Fight::Snapshot fight{};
  };

  Fight fight_;
  Scene scene_{fight_};
  std::deque<Moment> past_;  // the oldest first
};

}  // namespace duel
