// The player, whose states are C++ classes: Idle, Run, Jump, Fall, Attack, Roll and Dead.
#pragma once

#include "rules/fighter.hpp"

namespace duel {

struct Slash {
  static constexpr float duration = 0.3F;
  static constexpr float reach = 75;  ///< The distance from the player's centre to the slash's centre.
  static constexpr float size = 150;

  bool active = false;
  Direction direction = Direction::right;
  float age = 0;  ///< In seconds.
};

/// The player's `hit_box` is the slash.
class Player final : public Fighter {
 public:
  struct Snapshot {
    Fighter::Snapshot fighter;
    Controls controls;
    Slash slash;
    stance::kit::Timer attack_cooldown;
    stance::kit::Timer roll_cooldown;
  };

  explicit Player(Fight& its_fight);

  static stance::Result<stance::Chart<Player>> chart();

  /// Sets the controls for the next step, and sends the machine an event for each button that is down.
  void hold(const Controls& held);

  void snapshot(Snapshot& into) const;
  void restore(const Snapshot& snapshot);

  Controls controls;
  Slash slash;
  stance::kit::Timer attack_cooldown;
  stance::kit::Timer roll_cooldown;

 private:
  void on_update(float dt) override;
};

}  // namespace duel
