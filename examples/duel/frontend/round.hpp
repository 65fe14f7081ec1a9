// One round of the game: a fight, the scene that draws it, and recent snapshots of both for rewinding.
#pragma once

#include <deque>

#include "frontend/scene.hpp"

namespace duel {

class Round {
 public:
  Round(const Charts& charts, const FightOptions& options) : fight_{charts, options} {}

  void step(const Controls& controls);
  /// Undoes one step, if there is a snapshot for it. The particles are rewound too.
  void step_back();
  void draw(Canvas& canvas, View view) const;

  Fight& fight() { return fight_; }

 private:
  struct Snapshot {
    Scene scene;
    Fight::Snapshot fight{};
  };

  Fight fight_;
  Scene scene_{fight_};
  std::deque<Snapshot> history_;  // the oldest first
};

}  // namespace duel
