// A whole world, compiled: its charts, its agents table and its inputs table.
#pragma once

#include <algorithm>
#include <functional>

#include "compiler/expressions.hpp"

namespace stance::detail {

/// A row of the agents table.
struct AgentRow {
  bool joins(std::uint64_t group) const {
    return group == hash_name("all") || std::find(groups.begin(), groups.end(), group) != groups.end();
  }

  std::string name;
  bool is_group = false;
  std::uint64_t count = 1;
  std::uint32_t chart = missing;
  std::vector<StartOverride> starts;  // in the order of the variables
  Cell cell;                          // where to report that there are too many agents
  std::vector<std::uint64_t> groups;  // the keys of the groups that its agents join, besides `all`
};

/// The code of a row of the inputs table, for the agents of one chart.
struct InputCode {
  Range actions{};
  std::uint32_t mail = missing;  // a mail template, if the row has an event
  Expression value{};
};

InputCode compile_input(const Unit& unit, const InputDraft& input);

/// One time of an `at` cell.
struct InputTime {
  std::uint64_t tick = 0;  // unless it has an expression
  std::optional<TypedExpression> expression{};
};

InputTime compile_input_time(const Unit& unit, const Cell& time);

/// Each chart has its own names, so a row of the inputs table may need several versions.
struct ChartInput {
  std::uint32_t chart = 0;  // the first chart that uses this version, whose WorldProgram::Chart has the code
  InputTime time{};
  InputCode code{};
};

/// Sorts the charts by what some names mean in them. Charts that agree share one version of an input.
struct ChartClasses {
  std::vector<std::string> names;
  std::vector<std::uint32_t> of_chart;      // the class of each chart
  std::vector<std::uint32_t> first_charts;  // of each class
};

/// A row of the inputs table.
struct InputRow {
  std::uint32_t agent_row = missing;       // for one agent
  std::uint64_t group = hash_name("all");  // the key of its group, if it has no `agent_row`
  std::uint64_t member = 0;                // of a row that has a count, from 1
  Range versions{};                        // in WorldProgram::chart_inputs, by class
  std::uint32_t classes = missing;         // in WorldProgram::chart_classes, if the row reaches several charts
  Cell at{};
  std::string action{};  // the text of its `do`, for traces
  bool is_late = false;  // Its time starts with `after`.
};

struct WorldProgram {
  struct Chart {
    std::shared_ptr<const Program> program;
    Code code;  // of its cells in the agents table and the inputs table
  };

  std::shared_ptr<const WorldNames> world_names;
  std::vector<Chart> charts;
  std::vector<AgentRow> agents;
  NameTable<std::uint32_t> agent_rows;  // the index of each in `agents`
  std::vector<InputRow> inputs;
  std::vector<ChartInput> chart_inputs;
  std::vector<ChartClasses> chart_classes;

  /// The index in `chart_inputs` of a row's version for a chart.
  std::uint32_t version_for(const InputRow& row, std::uint32_t chart) const {
    return row.versions.first + (row.classes == missing ? 0 : chart_classes[row.classes].of_chart[chart]);
  }
};

/// Compiles the inputs table, once the charts and the agents table have been compiled.
void compile_inputs(const WorldDraft& world, WorldProgram& compiled, Compilation& errors);

/// The charts of the agents that a test's `agent` cell may mean. Unlike an input, it may name a newcomer. After an
/// error there are none.
std::vector<std::uint32_t> charts_named(const Cell& agent, const WorldProgram& compiled, Diagnostics& errors);

/// Works out an expression that may use the constants of WorldNames::globals.
using ConstantEvaluator = std::function<Word(const Program& globals, const Code& code, const Expression& expression)>;

/// Without `evaluate`, a count that is an expression is only checked. A chart that is `built` already replaces the
/// draft's chart of the same name, or is added to the others.
WorldProgram compile_world(const Draft& world, std::span<const std::shared_ptr<const Program>> built,
                           Compilation& compilation, const ConstantEvaluator& evaluate = {});

}  // namespace stance::detail
