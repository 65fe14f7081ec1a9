// What every part of a fight shares. Units are pixels and seconds, and y grows downward.
#pragma once

#include <cstdint>
#include <optional>

#include "stance/kit/geometry.hpp"

namespace duel {

using stance::kit::Vec2;

inline constexpr float arena_width = 1280;
inline constexpr float arena_height = 720;
inline constexpr float floor_y = 620;
inline constexpr int full_health = 10;

inline constexpr int steps_per_second = 60;
inline constexpr double step_time = 1.0 / steps_per_second;

/// Collision layers. A box with `strikes` is a hit box, and one with `layers` a hurt box.
namespace layer {
inline constexpr std::uint32_t player = 1;
inline constexpr std::uint32_t boss = 2;
inline constexpr std::uint32_t barb = 4;
}  // namespace layer

enum class Direction { left, right, up, down };

/// What is held during one step. A button that stays down acts again as soon as it can.
struct Controls {
  bool left = false;
  bool right = false;
  bool up = false;
  bool down = false;
  bool jump = false;
  bool roll = false;
  bool attack = false;
  std::optional<Vec2> cursor{};  ///< In the arena. Without it an attack follows the held direction, or the facing.
};

enum class Actor { player, boss, barb };

/// Something to be seen or heard.
struct Cue {
  enum class Kind {
    jump,
    land,
    roll,
    slash,
    hurt,
    death,
    wind_up,  ///< The boss is about to attack.
    dash,
    dive,
    whirl,
    throw_sword,
    barb_appear,
    barb_shake,
    barb_fly,
    barb_break,
  };

  Kind kind;
  Actor actor;
  Vec2 position;  ///< A fighter's feet, or a barb's centre.
  Vec2 velocity;
};

}  // namespace duel
