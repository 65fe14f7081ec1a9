// The title screen, which is shown until the player has chosen a boss and is ready.
#pragma once

#include "frontend/rig.hpp"

namespace duel {

class Title {
 public:
  explicit Title(bool hard);

  void step();
  /// `has_choice` says whether the sheets have two bosses to choose from.
  void draw(Canvas& canvas, float fraction, bool gamepad, bool has_choice) const;

 private:
  Rig fox_;
  Rig heron_;
  bool hard_;
  float time_ = 0;
};

}  // namespace duel
