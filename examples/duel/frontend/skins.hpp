// What the fighters look like: the player is a fox, and the boss a heron.
#pragma once

#include "frontend/pose.hpp"

namespace duel {

/// An effect that is applied to every colour of a body.
struct Tint {
  float flash = 0;  ///< 1 is all white.
  float opacity = 1;

  Colour operator()(Colour colour) const { return mix(colour, palette::white, flash).faded(opacity); }
};

/// A length of cloth or fur that trails behind a body.
struct Streamer {
  float spine;  ///< Where it is attached: 0 is the hip and 1 is the shoulder.
  float length;
  float width;
  float droop;  ///< The angle below the horizontal at which it rests.
  Colour root;
  Colour tip;
};

/// The appearance of one fighter.
struct Skin {
  float scale;  ///< Pixels for each unit of a pose.
  Colour aura;
  std::vector<Streamer> streamers;
  void (*draw)(Canvas& canvas, const Pose& pose, Tint tint, bool armed);
};

const Skin& fox();
/// The elder heron, which is the harder boss, is taller and has long white plumes.
const Skin& heron(bool elder);

/// Draws the sword pointing right, with its grip at (0, 0).
void draw_heron_sword(Canvas& canvas, float length, float attack_charge, Tint tint);

}  // namespace duel
