// The names and colours that every part of the front end uses.
#pragma once

#include "common/canvas.hpp"
#include "rules/arena.hpp"

namespace duel {

using namespace example;

inline constexpr Vec2 arena_size{arena_width, arena_height};
inline constexpr Rect whole_arena{0, 0, arena_width, arena_height};
inline constexpr float step_seconds = static_cast<float>(step_time);

// Warm colours belong to the player. Rose marks anything that can hurt the player.
namespace palette {
inline constexpr Colour night = rgb(0x080C1A);
inline constexpr Colour paper = rgb(0xF6EEDC);
inline constexpr Colour mist = rgb(0x9DB9C6);
inline constexpr Colour amber = rgb(0xFFC15E);
inline constexpr Colour fox = rgb(0xEE7F33);
inline constexpr Colour danger = rgb(0xFF4F87);
inline constexpr Colour feather = rgb(0xDAD9EE);
inline constexpr Colour white = rgb(0xFFFFFF);
}  // namespace palette

}  // namespace duel
