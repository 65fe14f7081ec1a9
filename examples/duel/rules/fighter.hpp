// What the player and the boss have in common.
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
  };

  void snapshot(Snapshot& into) const;
  void restore(const Snapshot& snapshot);

  /// -1 when it faces left, else 1.
  float forward() const { return facing == stance::kit::Facing::left ? -1.0F : 1.0F; }
  /// Turns to the side that has this sign. 0 changes nothing.
  void face(float side);
  void cue(Cue::Kind kind);
  void step();

  Fight& fight;
  Actor actor;
  Vec2 previous_position;  ///< Before the last step, to draw between steps.

 protected:
  Fighter(Fight& its_fight, Actor its_actor, std::span<const Clip> clips, stance::kit::CharacterOptions options);

  void on_hurt() override;
};

}  // namespace duel
