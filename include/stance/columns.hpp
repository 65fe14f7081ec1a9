// `Columns`, which gives the data of many agents as arrays, so that the game can read and write it quickly.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

#include "stance/message.hpp"

namespace stance {

namespace detail {
class WorldRuntime;
}

/// A bool in the form in which a column stores it.
class Flag {
 public:
  constexpr Flag(bool value = false) : word_(value ? 1 : 0) {}
  constexpr operator bool() const { return word_ != 0; }

 private:
  std::uint32_t word_;
};

/// The data of all agents of one chart that has no owner. Element n of every span belongs to the agent `ids()[n]`. The
/// engine may reorder the agents, so a span is valid only until the world next steps, loads, spawns, removes, restores
/// or reloads. The Columns object itself is valid as long as its world.
///
/// T is `std::int32_t` (also for the number of an option), `float`, `Flag` or `AgentId`. If a variable is unknown or
/// has another type, the world reports an error and the span is empty.
class Columns {
 public:
  std::span<const AgentId> ids() const;

  template <class T>
  std::span<const T> read(const Name& variable) const {
    return typed<T>(column(variable, type_of<T>(), false));
  }
  /// Returns a writable span. Call this again after each step, because the call wakes the agents that are waiting for
  /// this variable to change.
  template <class T>
  std::span<T> write(const Name& variable) const {
    return typed<T>(column(variable, type_of<T>(), true));
  }

  /// Returns the number of each agent's innermost active state. With parallel states an agent has several such states,
  /// in chart order, and `lane` selects one of them. The number is 0 for an agent that has no state in that lane. The
  /// span is empty if the chart never uses the lane.
  std::span<const std::uint32_t> states(std::size_t lane = 0) const;
  /// Returns the number of a state. States are numbered from 1, in chart order. For an unknown name, it reports an
  /// error and returns 0.
  std::uint32_t state_number(const Name& state) const;
  /// Returns the path of a state, or an empty view if no state has this number.
  std::string_view state_path(std::uint32_t number) const;

 private:
  friend class World;

  Columns(detail::WorldRuntime& runtime, std::size_t crowd);

  std::size_t crowd_number() const;

  template <class T>
  static constexpr detail::Type type_of() {
    static_assert(std::is_same_v<T, std::int32_t> || std::is_same_v<T, float> || std::is_same_v<T, Flag> ||
                      std::is_same_v<T, AgentId>,
                  "a column holds std::int32_t, float, stance::Flag or stance::AgentId");
    if (std::is_same_v<T, float>) return detail::Type::real;
    if (std::is_same_v<T, Flag>) return detail::Type::boolean;
    return std::is_same_v<T, AgentId> ? detail::Type::agent : detail::Type::integer;
  }

  template <class T>
  static std::span<T> typed(std::span<std::uint32_t> words) {
    return {static_cast<T*>(static_cast<void*>(words.data())), words.size()};
  }

  std::span<std::uint32_t> column(const Name& variable, detail::Type type, bool writes) const;

  detail::WorldRuntime* runtime_;
  std::size_t crowd_;
  std::uint64_t chart_ = 0;  // the hash of the chart's name, because a restore may renumber the crowds
};

}  // namespace stance
