// An animated body with a skin. It blends into each new pose, and its streamers trail behind it.
#pragma once

#include <array>

#include "frontend/skins.hpp"

namespace duel {

class Rig {
 public:
  Rig(const Skin& skin, Vec2 position, float forward, const Pose& pose);

  /// Call this once for each step of the fight.
  void step(Vec2 position, float forward, const Pose& pose);
  /// `fraction` interpolates between the last two steps, from 0 to 1.
  void draw(Canvas& canvas, float fraction, Tint tint = {}, bool armed = true) const;

 private:
  static constexpr std::size_t links = 12;
  using Chain = std::array<Vec2, links + 1>;

  struct StepState {
    Vec2 position;
    Pose pose;
    std::vector<Chain> chains;
  };

  void update_chain(Chain& chain, const Streamer& streamer) const;
  void draw_streamer(Canvas& canvas, std::size_t index, float fraction, Tint tint) const;

  const Skin* skin_;
  float forward_;
  float time_ = 0;
  StepState now_;
  StepState before_;
};

}  // namespace duel
