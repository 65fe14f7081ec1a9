// A whole world, compiled: its charts, its agents table and its inputs table.
#pragma once

#include "compiler/expressions.hpp"

namespace stance::detail {

/// A row of the agents table.
struct AgentRow {
  std::string name;
  bool is_group = false;
  std::uint64_t count = 1;
  std::uint32_t chart = missing;
  std::vector<StartOverride> starts;  // in the order of the variables
  Cell cell;                          // where to report that there are too many agents
};

/// The code of a row of the inputs table, for the agents of one chart.
struct InputCode {
  Range actions{};
  std::uint32_t mail = missing;  // a mail template, if the row has an event
  Expression value{};
};

InputCode compile_input(const Unit& unit, const InputDraft& input);

/// A row of the inputs table is compiled once for each chart that it reaches, since each chart has its own names.
struct ChartInput {
  std::uint32_t chart = 0;
  std::uint64_t tick = 0;  // unless it has a `time`
  std::optional<TypedExpression> time{};
  InputCode code{};
};

/// A row of the inputs table.
struct InputRow {
  std::uint32_t agent_row = missing;  // `missing` for all agents
  std::uint64_t member = 0;           // of a group, from 1; 0 for all members
  Range by_chart{};                   // in WorldProgram::chart_inputs, in the order of the charts
  Cell at{};
  std::string action{};  // the text of its `do`, for traces
};

struct WorldProgram {
  struct Chart {
    std::shared_ptr<const Program> program;
    Code code;  // of its cells in the agents table and the inputs table
  };

  std::shared_ptr<const WorldNames> world_names;
  std::vector<Chart> charts;
  std::vector<AgentRow> agents;
  std::vector<InputRow> inputs;
  std::vector<ChartInput> chart_inputs;
};

/// A chart that is `built` already replaces the draft's chart of the same name, or is added to the others.
WorldProgram compile_world(const Draft& world, std::span<const std::shared_ptr<const Program>> built,
                           Compilation& compilation);

}  // namespace stance::detail
