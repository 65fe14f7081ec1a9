// The picture of one fight. It keeps what only the eye needs, and never changes the fight.
#pragma once

#include "rules/fight.hpp"
#include "stage/figure.hpp"
#include "stage/particles.hpp"

namespace duel {

struct View {
  float fraction = 1;  ///< How far time has gone from the step before the last to the last.
  float slowness = 0;  ///< How deep the slow motion is, 0 to 1.
  bool debug = false;
  bool paused = false;
  bool rewinding = false;
  bool gamepad = false;  ///< Name a gamepad's buttons instead of keys.
};

/// A copy is its snapshot.
class Scene {
 public:
  /// The fight must outlive it.
  explicit Scene(const Fight& fight);

  /// After each step of the fight.
  void step();
  void draw(Canvas& canvas, const View& view) const;

 private:
  struct Performer {
    Figure figure;
    float clip_age;
    float flash = 0;
  };

  template <class Who>
  static Performer enter(const Who& fighter, const Costume& costume);
  template <class Who>
  void follow(Performer& performer, const Who& fighter);
  void draw_arena(Canvas& canvas, const View& view, float time) const;

  const Fight* fight_;
  Performer player_;
  Performer boss_;
  Particles particles_;
  float shake_ = 0;
  float anger_;
};

}  // namespace duel
