// The pose of a jointed body. The body faces right, is about 100 units tall, and stands on the ground at (0, 0).
#pragma once

#include "frontend/style.hpp"

namespace duel {

struct Pose {
  Vec2 hip{0, -41};
  float lean = 0.1F;  ///< The angle of the spine, forward from upright.
  float nod = 0;
  float neck = 14;
  Vec2 near_foot{-11, -2};
  Vec2 far_foot{12, -2};
  Vec2 sword_hand{12, 21};  ///< The positions of the hands are relative to the shoulder.
  Vec2 free_hand{-12, 20};
  float blade = 0.3F;       ///< The angle at which the sword points.
  float wings = 0;          ///< 0 is folded and 1 is spread.
  float attack_charge = 0;  ///< How close the body is to attacking, from 0 to 1.
  float spin = 0;           ///< The rotation of the whole body around `pivot`.

  Vec2 shoulder() const { return hip + polar(lean - pi / 2, 27); }
  Vec2 pivot() const { return mix(hip, shoulder(), 0.6F); }
  Vec2 head() const { return shoulder() + polar(lean * 0.7F - pi / 2, neck); }
};

Pose blend(const Pose& from, const Pose& to, float t);

/// Draws a limb of two equal bones. `bend` is 1 for an elbow and -1 for a knee.
void draw_limb(Canvas& canvas, Vec2 root, Vec2 end, float bone, float bend, float radius, Colour upper, Colour lower);

}  // namespace duel
