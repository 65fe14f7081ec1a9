// The pose for each moment of each clip. `age` is the time into the clip, and `time` any steady clock.
#pragma once

#include "rules/boss.hpp"
#include "rules/player.hpp"
#include "stage/pose.hpp"

namespace duel {

Pose standing(float time);
Pose pose_of(const Player& player, float age, float time);
Pose pose_of(const Boss& boss, float age, float time);

/// Where a slash points, for a body that faces `forward`.
float slash_heading(Direction direction, float forward);
/// The angle of the blade from that heading.
inline float slash_sweep(float age) { return mix(-1.5F, 1.3F, ease(-0.04F, 0.13F, age)); }

}  // namespace duel
