// The game's side of the tower defence. It has no rules: it steps a world, reads it, and posts the player's orders.
#pragma once

#include <stance/world.hpp>

#include "scene.hpp"

namespace towers {

inline constexpr int ticks_per_second = 60;

class Game {
 public:
  /// Throws if the draft is refused, or lacks an agent or variable that the window shows.
  Game(const stance::Draft& draft, std::uint64_t seed);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  /// Throws if an agent is stopped or the world halts.
  void step();
  /// Applies edited sheets to the running game, if they have no errors. Problems also go to standard error.
  stance::Result<stance::Changes> reload(const stance::Result<stance::Draft>& draft);

  void buy(stance::AgentId plot, TowerKind kind);
  void sell(stance::AgentId plot) { order(plot, "Sell"); }
  void call_next_wave() { order(world_.find("referee"), "Hurry"); }
  void start_bot() { order(world_.find("bot"), "Autoplay"); }

  /// Throws if the sheets lack a variable that the scene needs.
  Scene scene() const;
  Phase phase() const;
  std::int64_t tick() const { return world_.tick(); }
  stance::World& world() { return world_; }

 private:
  void order(stance::AgentId agent, const std::string& event);
  void show(std::string_view notice);
  void throw_if_errors() const;

  std::string errors_;
  std::string notice_;
  std::int64_t notice_ends_ = 0;
  stance::World world_;
};

}  // namespace towers
