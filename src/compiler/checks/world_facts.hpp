// What the agents table, and all the `spawn` and `remove` actions of a world, say about its agents.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "compiler/world_program.hpp"
#include "stance/detail/floats.hpp"

namespace stance::detail::checks {

/// Charts are given by their index in WorldProgram::charts, and groups by their key.
class WorldFacts {
 public:
  explicit WorldFacts(const WorldProgram& world);

  /// The chart of a row of the agents table, or `missing` if there is no such row.
  std::uint32_t chart_of_row(const AgentOrGroupName& row) const;
  /// Whether the agents of the row are in the group.
  bool joins(const AgentOrGroupName& row, std::uint64_t group) const;
  /// The charts that the group's members may have. It is empty if they may have any.
  std::span<const std::uint32_t> charts_in(std::uint64_t group) const;

  // These two count the agents of the table, and the largest `spawn` of each row that has a constant count.
  std::uint64_t agents_in(std::uint64_t group) const;
  std::uint64_t agents_of(std::uint32_t chart) const { return charts_[chart].agents; }

  bool is_spawned(std::uint32_t chart) const { return charts_[chart].is_spawned; }
  /// The greatest time scale that a sheet may give an agent of this chart. It is at least 1, and may be infinite.
  double largest_timescale(std::uint32_t chart) const { return larger(charts_[chart].timescale, timescale_of_inputs_); }
  /// Whether a sheet, or the C++ of a chart, may remove an agent of this chart.
  bool may_be_removed(std::uint32_t chart) const { return any_may_be_removed_ || charts_[chart].may_be_removed; }
  /// Whether these actions of the chart remove `self`, or a group that the agent may be in.
  bool removes_itself(std::uint32_t chart, Range actions) const;

  const WorldProgram& compiled;

 private:
  struct ChartFacts {
    std::uint64_t agents = 0;
    double timescale = 1;
    bool is_spawned = false;
    bool may_be_removed = false;
  };

  struct GroupFacts {
    std::vector<std::uint32_t> charts;  // sorted
    std::uint64_t agents = 0;
    bool is_filled_by_game = false;
    bool is_removed = false;
  };

  void read_actions(std::uint32_t chart, const Code& code);
  void add_row(const AgentRow& row);

  std::vector<ChartFacts> charts_;
  std::unordered_map<std::uint64_t, GroupFacts> groups_;
  std::unordered_map<std::uint64_t, std::uint64_t> largest_spawns_;  // by the key of a row; 1 if the count varies
  double timescale_of_inputs_ = 1;
  bool has_cpp_charts_ = false;
  bool any_may_be_removed_ = false;
};

/// How many newcomers a `spawn` in this code asks for, or 0 if that may vary.
std::uint64_t fixed_spawn_count(const Program& program, const Code& code, const Instruction& spawn);

}  // namespace stance::detail::checks
