// A crowd's data as arrays, for the game to read and write at full speed.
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

/// A bool as a column holds it.
class Flag {
 public:
  constexpr Flag(bool value = false) : word_(value ? 1 : 0) {}
  constexpr operator bool() const { return word_ != 0; }

 private:
  std::uint32_t word_;
};

/// The agents of one chart that has no owner. Row n of every span is the agent `ids()[n]`. The engine orders the rows
/// as suits it, so a span lasts only until the world next steps, loads, spawns, removes, restores or reloads; a Columns
/// lasts as long as its world.
///
/// T is `std::int32_t` (also for the number of an option), `float`, `Flag` or `AgentId`. An unknown variable or a
/// wrong type is reported, and gives an empty span.
class Columns {
 public:
  std::span<const AgentId> ids() const;

  template <class T>
  std::span<const T> read(const Name& variable) const {
    return typed<T>(column(variable, type_of<T>(), false));
  }
  /// Ask again after each step, so that agents who wait on this variable wake.
  template <class T>
  std::span<T> write(const Name& variable) const {
    return typed<T>(column(variable, type_of<T>(), true));
  }

  /// The number of each agent's innermost active state. Under parallel states an agent has several, in chart order:
  /// `lane` picks one, and 0 stands where an agent has no more. Empty for a lane that the chart never fills.
  std::span<const std::uint32_t> states(std::size_t lane = 0) const;
  /// States are numbered from 1, in chart order. An unknown name is reported, and gives 0.
  std::uint32_t state_number(const Name& state) const;
  /// Empty for a number that is no state's.
  std::string_view state_path(std::uint32_t number) const;

 private:
  friend class World;

  Columns(detail::WorldRuntime& simulation, std::size_t crowd);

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
  std::uint64_t chart_ = 0;  // the hash of its name, since restoring may renumber the crowds
};

}  // namespace stance
