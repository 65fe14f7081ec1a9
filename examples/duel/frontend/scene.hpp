// Draws one fight. It keeps only visual state, and never changes the fight.
#pragma once

#include "frontend/particles.hpp"
#include "frontend/rig.hpp"
#include "rules/fight.hpp"

namespace duel {

struct View {
  float fraction = 1;  ///< Interpolates between the last two steps, from 0 to 1.
  float slowness = 0;  ///< The strength of the slow motion, from 0 to 1.
  bool debug = false;
  bool paused = false;
  bool rewinding = false;
  bool gamepad = false;  ///< Show the names of gamepad buttons instead of keys.
};

/// To take a snapshot of a Scene, copy it.
class Scene {
 public:
  /// The fight must outlive the scene.
  explicit Scene(const Fight& fight);

  /// Call this after each step of the fight.
  void step();
  void draw(Canvas& canvas, const View& view) const;

 private:
  struct FighterView {
    Rig rig;
    float clip_age;
    float flash = 0;
  };

  template <class FighterType>
  static FighterView make_view(const FighterType& fighter, const Skin& skin);
  template <class FighterType>
  void update_view(FighterView& fighter_view, const FighterType& fighter);
  void draw_arena(Canvas& canvas, const View& view, float time) const;

  const Fight* fight_;
  FighterView player_;
  FighterView boss_;
  Particles particles_;
  float shake_ = 0;
  float anger_;
};

}  // namespace duel
