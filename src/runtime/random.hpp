// An agent's stream of random numbers (SplitMix64), and what the language makes of a draw.
#pragma once

#include <algorithm>
#include <cstdint>

#include "base/owned_events.hpp"

namespace stance::detail {

constexpr std::uint64_t stream_start(std::uint64_t seed, std::uint64_t number) { return mix(mix(seed) + number); }

/// Moves the stream on, and returns its next draw.
constexpr std::uint64_t next_draw(std::uint64_t& stream) { return mix(stream += 0x9E3779B97F4A7C15); }

/// Returns a number from 0 up to, but not including, 1.
constexpr float to_unit_float(std::uint64_t draw) {
  return static_cast<float>(static_cast<std::int32_t>(draw >> 40U)) * 0x1p-24F;
}

/// Whether an event of this probability happens.
constexpr bool chance_holds(float odds, std::uint64_t draw) { return to_unit_float(draw) < odds; }

constexpr std::int32_t random_in_range(std::int32_t a, std::int32_t b, std::uint64_t draw) {
  const std::int64_t low = std::min(a, b);
  const auto count = static_cast<std::uint64_t>(std::max(a, b) - low + 1);
  return static_cast<std::int32_t>(low + static_cast<std::int64_t>((draw >> 32U) * count >> 32U));
}

constexpr float random_in_range(float a, float b, std::uint64_t draw) { return a + (b - a) * to_unit_float(draw); }

}  // namespace stance::detail
