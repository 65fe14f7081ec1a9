// What a row can wait for, and the words of `on` that say so.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "base/text.hpp"

namespace stance::detail {

enum class Trigger : std::uint8_t { enter, exit, tick, after, sustained, every, event, always };

/// The occasions on which a state's rows are tried.
enum class Phase : std::uint8_t { enter, exit, tick, event, always };
inline constexpr std::size_t phase_count = 5;

constexpr bool is_timer(Trigger trigger) {
  return trigger == Trigger::after || trigger == Trigger::sustained || trigger == Trigger::every;
}

constexpr Phase phase_of(Trigger trigger) {
  switch (trigger) {
    case Trigger::enter: return Phase::enter;
    case Trigger::exit: return Phase::exit;
    case Trigger::event: return Phase::event;
    case Trigger::always: return Phase::always;
    default: return Phase::tick;
  }
}

inline constexpr std::array<std::pair<std::string_view, Trigger>, 8> trigger_words{{
    {"enter", Trigger::enter},
    {"entry", Trigger::enter},
    {"exit", Trigger::exit},
    {"tick", Trigger::tick},
    {"update", Trigger::tick},
    {"after", Trigger::after},
    {"for", Trigger::sustained},
    {"every", Trigger::every},
}};

inline std::optional<Trigger> trigger_of(std::string_view word) {
  for (const auto& [spelling, trigger] : trigger_words) {
    if (same_name(word, spelling)) return trigger;
  }
  return std::nullopt;
}

}  // namespace stance::detail
