// Computes a fighter's pose for each moment of each clip. `age` is the time since the clip began, and `time` may come
// from any steady clock.
#pragma once

#include "frontend/pose.hpp"
#include "rules/boss.hpp"
#include "rules/player.hpp"

namespace duel {

Pose standing(float time);
Pose pose_of(const Player& player, float age, float time);
Pose pose_of(const Boss& boss, float age, float time);

/// Returns the angle at which a slash points, for a body that faces `forward`.
float slash_heading(Direction direction, float forward);
/// Returns the angle of the blade, relative to that heading.
inline float slash_sweep(float age) { return mix(-1.5F, 1.3F, ease(-0.04F, 0.13F, age)); }

}  // namespace duel
