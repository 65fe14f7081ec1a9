// The base class of the player and the boss.
#pragma once

#include <span>

#include "rules/arena.hpp"
#include "rules/clips.hpp"
#include "stance/kit/character.hpp"

namespace duel {

class Fight;

class Fighter : public stance::kit::Character {
 public:
  struct Snapshot {
    Character::Snapshot character;
    Vec2 previous_position;
    bool in_hit_stop = false;
  };

  void snapshot(Snapshot& into) const;
  void restore(const Snapshot& snapshot);

  /// Returns -1 if the fighter faces left, and otherwise 1.
  float forward() const { return facing == stance::kit::Facing::left ? -1.0F : 1.0F; }
  /// Faces left if `side` is negative, and right if it is positive. 0 changes nothing.
  void face(float side);
  void cue(Cue::Kind kind);
  void step();

  Fight& fight;
  Actor actor;
  Vec2 previous_position;    ///< The position before the last step, for interpolation when drawing.
  bool in_hit_stop = false;  ///< Whether it stands still during this step.

 protected:
  Fighter(Fight& its_fight, Actor its_actor, std::span<const Clip> clips, stance::kit::CharacterOptions options);

  void on_hurt() override;
};

}  // namespace duel
