// Dust, sparks and feathers.
#pragma once

#include "stage/look.hpp"

namespace duel {

class Particles {
 public:
  void add(const Cue& cue);
  /// A puff from feet that move along the floor.
  void kick_up(Vec2 feet, Vec2 velocity);
  void step();
  void draw(Canvas& canvas, float fraction) const;

 private:
  enum class Kind { dust, spark, feather };

  struct Particle {
    Kind kind;
    Vec2 position;
    Vec2 velocity;
    Colour colour;
    float life;
    float size;
    float age = 0;
  };

  float chance(float low, float high) { return mix(low, high, scatter(draws_++, 0)); }
  void burst(Kind kind, int count, Vec2 position, Vec2 speeds, Colour colour);

  std::vector<Particle> particles_;
  int draws_ = 0;
};

}  // namespace duel
