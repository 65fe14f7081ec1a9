// The title screen, which is shown until the player is ready.
#pragma once

#include "frontend/rig.hpp"

namespace duel {

class Title {
 public:
  Title();

  void step();
  void draw(Canvas& canvas, float fraction, bool gamepad) const;

 private:
  Rig fox_;
  Rig heron_;
  float time_ = 0;
};

}  // namespace duel
