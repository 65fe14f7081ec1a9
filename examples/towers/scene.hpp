// What the window shows on one tick. All of it is read from the sheets' agents. Positions and lengths are in paces.
#pragma once

#include <array>
#include <stance/message.hpp>
#include <string>
#include <vector>

#include "common/plane.hpp"

namespace towers {

using namespace example;

enum class TowerKind : std::uint8_t { archer, cannon, frost };
enum class EnemyKind : std::uint8_t { goblin, wolf, ogre };
enum class Phase : std::uint8_t { prepare, fight, won, lost };

/// These are the names of rows in the agents tables, in the order of TowerKind and of EnemyKind.
inline constexpr std::array tower_names{"archer", "cannon", "frost"};
inline constexpr std::array enemy_names{"goblin", "wolf", "ogre"};

struct Offer {
  int price = 0;
  float range = 0;
};

struct Plot {
  stance::AgentId id;
  Vec2 point;
  bool free = false;
};

struct Tower {
  TowerKind kind = TowerKind::archer;
  Vec2 point{};
  float range = 0;
  float heading = 0;
};

struct Enemy {
  stance::AgentId id;
  EnemyKind kind = EnemyKind::goblin;
  Vec2 point;
  float heading = 0;
  float walked = 0;
  float health = 1;  ///< From 0 to 1.
  bool chilled = false;
};

struct Shot {
  Vec2 point;
  float heading = 0;
  float splash = 0;
  bool chills = false;
  float burst = 0;  ///< It is 0 while the shot flies, and then rises to 1.
};

struct Coin {
  Vec2 point;
  int worth = 0;
  float progress = 0;  ///< From 0 to 1.
};

struct Scene {
  Phase phase = Phase::prepare;
  int gold = 0;
  int lives = 0;
  int wave = 0;
  int last_wave = 0;
  float countdown = 0;                             ///< The seconds until the next wave.
  std::array<Offer, tower_names.size()> offers{};  ///< In the order of TowerKind.
  std::vector<Vec2> road;                          ///< Its corners, from the entrance to the castle.
  std::vector<Plot> plots;
  std::vector<Tower> towers;
  std::vector<Enemy> enemies;
  std::vector<Shot> shots;
  std::vector<Coin> coins;
  std::string notice;  ///< What was said last, until it is a few seconds old.
};

}  // namespace towers
