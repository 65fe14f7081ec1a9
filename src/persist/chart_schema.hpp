// A chart reduced to the names that its agents' data goes by.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "ir/program.hpp"
#include "persist/struct_schema.hpp"

namespace stance::detail {

/// It borrows its names, from a program or from a save.
struct ChartSchema {
  /// A timer has no name, so it is known by the text of its row.
  struct Timer {
    std::uint32_t kind = 0;  // see detail::Timer
    std::uint64_t when = 0;  // the hash of its `on`
    std::uint64_t what = 0;  // the hash of its other cells

    std::uint32_t times() const { return detail::Timer::slots_for(kind); }
  };

  struct State {
    std::string_view path;
    bool keeps_time = false;
    std::vector<Timer> timers{};
    StructSchema locals{};
    const void* locals_type = nullptr;  // not in a save

    /// In a SavedAgent: the time of entry, then each timer's mark and, for a `for` row, its length.
    std::uint32_t times() const;
  };

  struct Variable {
    std::string_view name;
    Type type = Type::unknown;  // `first_options` for any list of options
    bool is_bound = false;
    std::vector<std::string_view> options{};

    bool is_hidden() const { return name.starts_with('(') && name.ends_with(')'); }
  };

  std::string_view name;
  std::vector<State> states;  // in chart order, from the global state
  std::vector<Variable> variables;
};

ChartSchema chart_schema_of(const Program& program);
void write_chart_schema(const ChartSchema& schema, ByteWriter& writer);
ChartSchema read_chart_schema(ByteReader& reader);

}  // namespace stance::detail
