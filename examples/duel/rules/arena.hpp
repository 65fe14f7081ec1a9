// The constants and types that all parts of a fight share. Units are pixels and seconds, and y grows downward.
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

/// The buttons that are held during one step. A button that stays down repeats its action as soon as it can.
/// A press that comes a little too early is kept until the player can act on it.
struct Controls {
  bool left = false;
  bool right = false;
  bool up = false;
  bool down = false;
  bool jump = false;
  bool roll = false;
  bool attack = false;
  /// The cursor's position in the arena. Without a cursor, an attack goes in the held direction, or the way that the
  /// player faces.
  std::optional<Vec2> cursor{};
};

enum class Actor { player, boss, barb };

/// An event of the fight that should get a visual effect or a sound.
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
