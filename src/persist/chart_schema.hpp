// What a save holds of a chart: the names by which an agent's data is matched to a later version of the chart.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "ir/program.hpp"
#include "persist/struct_format.hpp"

namespace stance::detail {

/// A ChartSchema borrows its names from a program or from a save.
struct ChartSchema {
  /// A timer has no name, so it is identified by the text of its rule.
  struct Timer {
    std::uint32_t kind = 0;       // see detail::Timer
    std::uint64_t on_hash = 0;    // of the rule's `on`
    std::uint64_t rest_hash = 0;  // of the rule's other cells

    std::uint32_t time_count() const { return detail::Timer::slots_for(kind); }
  };

  struct State {
    std::string_view path;
    bool has_entry_time = false;
    std::vector<Timer> timers{};
    StructLayout locals{};  // Its name is empty if the state has no Locals, or if they have no Codec.

    /// How many times a SavedAgent holds for the state: its entry time, and each timer's mark and any length.
    std::uint32_t time_count() const;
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
