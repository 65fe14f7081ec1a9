// Dust, sparks and feathers.
#pragma once

#include "frontend/style.hpp"

namespace duel {

class Particles {
 public:
  void add(const Cue& cue);
  /// Adds a puff of dust behind feet that move along the floor.
  void add_footstep_dust(Vec2 feet, Vec2 velocity);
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

  float random_between(float low, float high) { return mix(low, high, hash_noise(draws_++, 0)); }
  void burst(Kind kind, int count, Vec2 position, Vec2 speeds, Colour colour);

  std::vector<Particle> particles_;
  int draws_ = 0;
};

}  // namespace duel
