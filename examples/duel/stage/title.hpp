// What the window shows until the player is ready.
#pragma once

#include "stage/figure.hpp"

namespace duel {

class Title {
 public:
  Title();

  void step();
  void draw(Canvas& canvas, float fraction, bool gamepad) const;

 private:
  Figure fox_;
  Figure heron_;
  float time_ = 0;
};

}  // namespace duel
