// Snapshots for rewinding. If you add a member that changes during a fight, add it to its class's Snapshot and to this
// file.
#include <algorithm>

#include "rules/fight.hpp"

namespace duel {

void Fighter::snapshot(Snapshot& into) const {
  Character::snapshot(into.character);
  into.previous_position = previous_position;
  into.in_hit_stop = in_hit_stop;
}

void Fighter::restore(const Snapshot& snapshot) {
  Character::restore(snapshot.character);
  previous_position = snapshot.previous_position;
  in_hit_stop = snapshot.in_hit_stop;
}

void Player::snapshot(Snapshot& into) const {
  Fighter::snapshot(into.fighter);
  into.controls = controls;
  into.slash = slash;
  into.attack_cooldown = attack_cooldown;
  into.roll_cooldown = roll_cooldown;
}

void Player::restore(const Snapshot& snapshot) {
  Fighter::restore(snapshot.fighter);
  controls = snapshot.controls;
  slash = snapshot.slash;
  attack_cooldown = snapshot.attack_cooldown;
  roll_cooldown = snapshot.roll_cooldown;
}

void Boss::snapshot(Snapshot& into) const {
  Fighter::snapshot(into.fighter);
  into.whirling = whirling;
  into.sword = sword;
  whirl_box_.snapshot(into.whirl_box);
  sword_box_.snapshot(into.sword_box);
}

void Boss::restore(const Snapshot& snapshot) {
  Fighter::restore(snapshot.fighter);
  whirling = snapshot.whirling;
  sword = snapshot.sword;
  whirl_box_.restore(snapshot.whirl_box);
  sword_box_.restore(snapshot.sword_box);
}

void Fight::snapshot(Snapshot& into) const {
  player_.snapshot(into.player);
  boss_.snapshot(into.boss);
  into.bot = bot_;
  into.barbs = barbs_;
  into.progress = progress_;
  into.reloads = reloads_;
}

void Fight::restore(const Snapshot& snapshot) {
  player_.restore(snapshot.player);
  boss_.restore(snapshot.boss);
  bot_ = snapshot.bot;
  barbs_ = snapshot.barbs;
  progress_ = snapshot.progress;
  if (snapshot.reloads != reloads_) {
    const stance::Result<stance::Changes> reloaded = reload_machines();
    if (!reloaded) std::ranges::for_each(reloaded.diagnostics(), reporter());
  }
  place_barb_boxes();
  cues_.clear();
}

}  // namespace duel
