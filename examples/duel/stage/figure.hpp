// A costume in motion: it eases into each pose, and its streamers trail behind it.
#pragma once

#include <array>

#include "stage/costumes.hpp"

namespace duel {

class Figure {
 public:
  Figure(const Costume& costume, Vec2 position, float forward, const Pose& pose);

  /// Once for each step of the fight.
  void step(Vec2 position, float forward, const Pose& pose);
  /// `fraction` is how far time has gone from the step before the last to the last.
  void draw(Canvas& canvas, float fraction, Tint tint = {}, bool armed = true) const;

 private:
  static constexpr std::size_t links = 12;
  using Chain = std::array<Vec2, links + 1>;

  struct Moment {
    Vec2 position;
    Pose pose;
    std::vector<Chain> chains;
  };

  void trail(Chain& chain, const Streamer& streamer) const;
  void draw_streamer(Canvas& canvas, std::size_t index, float fraction, Tint tint) const;

  const Costume* costume_;
  float forward_;
  float time_ = 0;
  Moment now_;
  Moment before_;
};

}  // namespace duel
