// What the fighters look like: the player is a fox, and the boss a heron.
#pragma once

#include "stage/pose.hpp"

namespace duel {

/// What is laid over every colour of a body.
struct Tint {
  float flash = 0;  ///< 1 is all white.
  float opacity = 1;

  Colour operator()(Colour colour) const { return mix(colour, ink::white, flash).faded(opacity); }
};

/// A length of cloth or fur that trails behind a body.
struct Streamer {
  float spine;  ///< Where it is tied: 0 is the hip and 1 the shoulder.
  float length;
  float width;
  float droop;  ///< The angle below the horizontal at which it rests.
  Colour root;
  Colour tip;
};

struct Costume {
  float scale;  ///< Pixels to a unit of a pose.
  Colour aura;
  std::vector<Streamer> streamers;
  void (*draw)(Canvas& canvas, const Pose& pose, Tint tint, bool armed);
};

const Costume& fox();
const Costume& heron();

/// Points right, from its grip at (0, 0).
void draw_heron_sword(Canvas& canvas, float length, float menace, Tint tint);

}  // namespace duel
