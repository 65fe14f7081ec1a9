#include "compiler/world_program.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/compile.hpp"

namespace stance::detail {
namespace {

std::string not_a_time(const Cell& at) {
  return "'at' must be a tick number, a time such as 2s, or a constant, but this is " + quoted(at.text);
}

// A number such as 1.5 is refused as a time, since it could mean ticks or seconds.
bool is_bare_fraction(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789.") == std::string_view::npos;
}

bool is_unknown_word(std::string_view text, const Program& program) {
  return !text.empty() && !is_digit(text[0]) && word_length(text) == text.size() &&
         program.symbols.find(text) == nullptr;
}

class WorldCompiler {
 public:
  WorldCompiler(const Draft& world, Compilation& compilation)
      : draft_(world), world_(tables_of(world)), errors_(compilation) {}

  WorldProgram run(std::span<const std::shared_ptr<const Program>> built) {
    if (world_.charts.empty() && built.empty()) {
      errors_.error(world_.origin, "no rules were found: a chart needs a header row such as 'state,on,if,do,to'");
      return {};
    }
    result_.world_names = std::make_shared<WorldNames>(read_world_names(world_, errors_));
    add_charts(built);
    if (errors_.exhausted()) return {};
    read_agents();
    if (!errors_.failed()) warn_of_unused_roles();
    for (const InputDraft& input : world_.inputs) {
      if (!errors_.exhausted()) add_input(input);
    }
    return std::move(result_);
  }

 private:
  Unit unit(std::uint32_t chart) { return {*result_.charts[chart].program, result_.charts[chart].code, errors_}; }

  template <class Names>
  std::string suggest(std::string_view name, const Names& candidates, std::string_view otherwise = {}) const {
    return errors_.full() ? std::string{} : Suggestion{name}.consider_all(candidates).text(otherwise);
  }

  void add_charts(std::span<const std::shared_ptr<const Program>> built) {
    for (const ChartDraft& chart : world_.charts) charts_.add(chart.name.text, size_of(charts_.names()));
    for (const auto& program : built) charts_.add(program->name, size_of(charts_.names()));
    result_.charts.resize(charts_.names().size());
    for (const auto& program : built) result_.charts[*charts_.find(program->name)].program = program;
    for (const ChartDraft& chart : world_.charts) {
      std::shared_ptr<const Program>& program = result_.charts[*charts_.find(chart.name.text)].program;
      if (program != nullptr || errors_.exhausted()) continue;
      program = compile_chart({shared_tables_of(draft_), &chart}, world_.shared, result_.world_names, errors_);
    }
  }

  // If a role's name is misspelt, its sheet would run without the game's C++.
  void warn_of_unused_roles() {
    for (std::uint32_t chart = size_of(world_.charts); chart < result_.charts.size(); ++chart) {
      if (used_charts_.contains(chart)) continue;
      errors_.warning(Cell{{}, world_.origin},
                      "the role " + quoted(charts_.names()[chart]) + " replaces no sheet, and no agent has it");
    }
  }

  void read_agents() {
    for (const AgentDraft& agent : world_.agents) {
      if (!errors_.exhausted()) add_agent_row(agent);
    }
    if (world_.agents.empty()) {
      for (const std::string& chart : charts_.names())
        add_agent_row({.name = {chart, world_.origin}, .chart = {chart}});
    }
  }

  void add_agent_row(const AgentDraft& agent) {
    AgentRow row;
    row.name = agent.name.text;
    row.is_group = !agent.count.blank();
    row.cell = row.is_group ? agent.count : agent.name;
    if (const std::optional<std::uint64_t> count = whole_number(agent.count.text)) {
      row.count = *count;
    } else if (row.is_group) {
      errors_.error(agent.count, "a count must be a whole number, 0 or more, but this is " + quoted(agent.count.text));
    }
    if (const std::uint32_t* chart = charts_.find(agent.chart.text)) {
      row.chart = *chart;
      used_charts_.insert(*chart);
      for (const StartDraft& start : agent.starts) add_start(start, row);
    } else if (agent.chart.blank()) {
      errors_.error(agent.chart, quoted(row.name) + " needs a chart");
    } else {
      errors_.error(agent.chart, "unknown chart " + quoted(agent.chart.text) +
                                     suggest(agent.chart.text, charts_.names(), "; a chart is named after its sheet"));
    }
    std::sort(row.starts.begin(), row.starts.end(),
              [](const StartOverride& a, const StartOverride& b) { return a.variable < b.variable; });
    agent_rows_.add(row.name, size_of(result_.agents));
    result_.agents.push_back(std::move(row));
  }

  bool is_any_variable(const std::string& name) const {
    return std::any_of(result_.charts.begin(), result_.charts.end(),
                       [&](const WorldProgram::Chart& chart) { return chart.program->symbols.find(name) != nullptr; });
  }

  void add_start(const StartDraft& start, AgentRow& row) {
    const Unit target = unit(row.chart);
    const std::string& name = start.variable->text;
    const Symbol* symbol = target.program.symbols.find(name);
    if (symbol == nullptr || symbol->kind != Symbol::Kind::variable) {
      errors_.error(is_any_variable(name) ? start.value : *start.variable,
                    "the column " + quoted(name) + " is not a variable of the chart " + quoted(target.program.name) +
                        suggest(name, target.program.symbols.names()));
      return;
    }
    const Scope scope{.start = true, .variables = symbol->index};
    row.starts.push_back({symbol->index, compile_as(symbol->type, target, start.value, scope)});
  }

  // Returns false if the cell names no agent that has a chart.
  bool read_recipients(const Cell& cell, InputRow& row) {
    if (cell.blank() || same_name(cell.text, "all")) return true;
    const std::string_view text = cell.text;
    const std::size_t hash = text.rfind('#');
    if (const std::uint32_t* named = agent_rows_.find(text)) {
      row.agent_row = *named;
    } else if (const std::uint32_t* group = agent_rows_.find(text.substr(0, hash))) {
      row.member = whole_number(text.substr(hash + 1)).value_or(0);
      const AgentRow& members = result_.agents[*group];
      if (members.is_group && row.member >= 1 && row.member <= members.count) row.agent_row = *group;
    }
    if (row.agent_row == missing)
      errors_.error(cell, "unknown agent or group " + quoted(text) + suggest(text, agent_rows_.names()));
    return row.agent_row != missing && result_.agents[row.agent_row].chart != missing;
  }

  void add_input(const InputDraft& input) {
    InputRow row{.at = input.at, .action = input.action.text};
    if (input.at.blank()) errors_.error(input.at, "an input needs an 'at': a tick number, or a time such as 2s");
    if (!read_recipients(input.agent, row)) return;
    const std::uint32_t first = size_of(result_.chart_inputs);
    for (const std::uint32_t chart :
         row.agent_row == missing ? used_charts_ : std::set{result_.agents[row.agent_row].chart}) {
      // A compiled input and its mail template take as much memory as several instructions.
      if (errors_.spend(errors_.operations, 8, input.at)) add_chart_input(input, chart);
    }
    row.by_chart = added_since(first, result_.chart_inputs);
    result_.inputs.push_back(std::move(row));
  }

  void add_chart_input(const InputDraft& input, std::uint32_t chart) {
    ChartInput compiled{.chart = chart};
    if (const std::optional<std::uint64_t> tick = whole_number(input.at.text)) {
      compiled.tick = *tick;
    } else if (is_bare_fraction(input.at.text) || is_unknown_word(input.at.text, *result_.charts[chart].program)) {
      errors_.error(input.at, not_a_time(input.at));
    } else if (!input.at.blank()) {
      compiled.time = compile_any(unit(chart), input.at, {.constant = true});
      if (compiled.time->type > Type::real) errors_.error(input.at, not_a_time(input.at));
    }
    compiled.code = compile_input(unit(chart), input);
    result_.chart_inputs.push_back(compiled);
  }

  const Draft& draft_;
  const WorldDraft& world_;
  Compilation& errors_;
  WorldProgram result_;
  NameTable<std::uint32_t> charts_;
  NameTable<std::uint32_t> agent_rows_;
  std::set<std::uint32_t> used_charts_;  // those that the agents table names
};

}  // namespace

InputCode compile_input(const Unit& unit, const InputDraft& input) {
  InputCode code;
  TypedEvents set;
  if (!input.event.blank()) {
    const std::vector<std::string_view> names = split(input.event.text, '+');
    // The events of SCXML may have names that a sheet's may not.
    const bool is_unchecked =
        unit.program.has_exact_names && !unit.program.world_names->events_are_listed && names.size() == 1;
    set = is_unchecked ? TypedEvents{{Event{names[0]}}, Type::integer} : check_events(names, {unit, input.event});
    code.mail = append(unit.code.mail_templates, {OwnedEvents{set.events}, set.type, input.event.place});
  }
  if (!input.value.blank()) {
    if (input.event.blank()) unit.errors.error(input.value, "a value needs an event to carry it");
    code.value = compile_as(set.type, unit, input.value, {});
  }
  code.actions = compile_actions(unit, input.action, {});
  return code;
}

WorldProgram compile_world(const Draft& world, std::span<const std::shared_ptr<const Program>> built,
                           Compilation& compilation) {
  return WorldCompiler{world, compilation}.run(built);
}

}  // namespace stance::detail
