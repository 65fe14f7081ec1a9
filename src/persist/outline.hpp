// A chart reduced to the names that its agents' data goes by.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "ir/program.hpp"
#include "persist/shapes.hpp"

namespace stance::detail {

/// It borrows its names, from a program or from a save.
struct Outline {
  /// A timer has no name, so it is known by the text of its row.
  struct Timer {
    Trigger trigger = Trigger::after;
    std::uint64_t when = 0;  // the hash of its `on`
    std::uint64_t what = 0;  // the hash of its other cells

    std::uint32_t times() const { return trigger == Trigger::sustained ? 2 : 1; }
  };

  struct State {
    std::string_view path;
    bool keeps_time = false;
    std::vector<Timer> timers{};
    Shape locals{};
    const void* locals_type = nullptr;  // not in a save

    /// In a Portrait: the time of entry, then each timer's mark and, for a `for` row, its length.
    std::uint32_t times() const;
  };

  struct Variable {
    std::string_view name;
    Type type = Type::unknown;  // `first_options` for any list of options
    bool is_bound = false;
    std::vector<std::string_view> options{};
  };

  std::string_view name;
  std::vector<State> states;  // in chart order, from the global state
  std::vector<Variable> variables;
};

Outline outline_of(const Program& program);
void write_outline(const Outline& outline, ByteWriter& writer);
Outline read_outline(ByteReader& reader);

}  // namespace stance::detail
