#include "compiler/world_program.hpp"

#include <algorithm>
#include <utility>

#include "compiler/actions.hpp"
#include "compiler/compile.hpp"

namespace stance::detail {
namespace {

std::string not_a_time(const Cell& at) {
  return "'at' must be a tick number, a time such as 2s, or a constant, but this is " + quoted(at.text);
}

// 1.5 could mean ticks or seconds.
bool is_bare_fraction(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789.") == std::string_view::npos;
}

bool is_unknown_word(std::string_view text, const Program& program) {
  return !text.empty() && !is_digit(text[0]) && word_length(text) == text.size() &&
         program.symbols.find(text) == nullptr;
}

class ScenarioCompiler {
 public:
  ScenarioCompiler(const Draft& world, Compilation& compilation)
      : draft_(world), world_(tables_of(world)), errors_(compilation) {}

  WorldProgram run(std::span<const std::shared_ptr<const Program>> built) {
    if (world_.charts.empty() && built.empty()) {
      errors_.error(world_.origin, "no rules were found: a chart needs a header row such as 'state,on,if,do,to'");
      return {};
    }
    scenario_.vocabulary = std::make_shared<Vocabulary>(read_vocabulary(world_, errors_));
    add_charts(built);
    if (errors_.exhausted()) return {};
    read_cast();
    if (!errors_.failed()) warn_of_idle_roles();
    for (const InputDraft& input : world_.inputs) {
      if (!errors_.exhausted()) add_input(input);
    }
    return std::move(scenario_);
  }

 private:
  Unit unit(std::uint32_t chart) { return {*scenario_.charts[chart].program, scenario_.charts[chart].code, errors_}; }

  template <class Names>
  std::string suggest(std::string_view name, const Names& candidates, std::string_view otherwise = {}) const {
    return errors_.full() ? std::string{} : Suggestion{name}.consider_all(candidates).text(otherwise);
  }

  void add_charts(std::span<const std::shared_ptr<const Program>> built) {
    for (const ChartDraft& chart : world_.charts) charts_.add(chart.name.text, size_of(charts_.names()));
    for (const auto& program : built) charts_.add(program->name, size_of(charts_.names()));
    scenario_.charts.resize(charts_.names().size());
    for (const auto& program : built) scenario_.charts[*charts_.find(program->name)].program = program;
    for (const ChartDraft& chart : world_.charts) {
      std::shared_ptr<const Program>& program = scenario_.charts[*charts_.find(chart.name.text)].program;
      if (program != nullptr || errors_.exhausted()) continue;
      program = compile_chart({shared_tables_of(draft_), &chart}, world_.shared, scenario_.vocabulary, errors_);
    }
  }

  // A misspelt name would leave the sheet running without the game's C++.
  void warn_of_idle_roles() {
    for (std::size_t chart = world_.charts.size(); chart < scenario_.charts.size(); ++chart) {
      const auto plays_it = [&](const CastRow& row) { return row.chart == chart; };
      if (std::any_of(scenario_.cast.begin(), scenario_.cast.end(), plays_it)) continue;
      errors_.warning(Cell{{}, world_.origin},
                      "the role " + quoted(charts_.names()[chart]) + " replaces no sheet, and no agent has it");
    }
  }

  void read_cast() {
    for (const AgentDraft& agent : world_.agents) {
      if (!errors_.exhausted()) add_cast(agent);
    }
    if (world_.agents.empty()) {
      for (const std::string& chart : charts_.names()) add_cast({.name = {chart, world_.origin}, .chart = {chart}});
    }
    for (const CastRow& row : scenario_.cast) {
      if (row.chart != missing) cast_charts_.push_back(row.chart);
    }
    std::sort(cast_charts_.begin(), cast_charts_.end());
    cast_charts_.erase(std::unique(cast_charts_.begin(), cast_charts_.end()), cast_charts_.end());
  }

  void add_cast(const AgentDraft& agent) {
    CastRow row;
    row.name = agent.name.text;
    row.is_group = !agent.count.blank();
    row.blame = row.is_group ? agent.count : agent.name;
    if (const std::optional<std::uint64_t> count = whole_number(agent.count.text)) {
      row.count = *count;
    } else if (row.is_group) {
      errors_.error(agent.count, "a count must be a whole number, 0 or more, but this is " + quoted(agent.count.text));
    }
    if (const std::uint32_t* chart = charts_.find(agent.chart.text)) {
      row.chart = *chart;
      for (const StartDraft& start : agent.starts) add_start(start, row);
    } else if (agent.chart.blank()) {
      errors_.error(agent.chart, quoted(row.name) + " needs a chart");
    } else {
      errors_.error(agent.chart, "unknown chart " + quoted(agent.chart.text) +
                                     suggest(agent.chart.text, charts_.names(), "; a chart is named after its sheet"));
    }
    std::sort(row.starts.begin(), row.starts.end(),
              [](const StartOverride& a, const StartOverride& b) { return a.variable < b.variable; });
    cast_.add(row.name, size_of(scenario_.cast));
    scenario_.cast.push_back(std::move(row));
  }

  bool is_any_variable(const std::string& name) const {
    return std::any_of(scenario_.charts.begin(), scenario_.charts.end(),
                       [&](const WorldProgram::Chart& chart) { return chart.program->symbols.find(name) != nullptr; });
  }

  void add_start(const StartDraft& start, CastRow& row) {
    const Unit target = unit(row.chart);
    const std::string& name = start.variable->text;
    const Symbol* symbol = target.program.symbols.find(name);
    if (symbol == nullptr || symbol->kind != Symbol::Kind::variable) {
      errors_.error(is_any_variable(name) ? start.value : *start.variable,
                    "the column " + quoted(name) + " is not a variable of the chart " + quoted(target.program.name) +
                        suggest(name, target.program.symbols.names()));
      return;
    }
    const Setting setting{.start = true, .variables = symbol->index};
    row.starts.push_back({symbol->index, compile_as(symbol->type, target, start.value, start.value.text, setting)});
  }

  // False if the cell names nobody.
  bool read_audience(const Cell& cell, ScriptRow& row) {
    if (cell.blank() || same_name(cell.text, "all")) return true;
    const std::string_view text = cell.text;
    const std::size_t hash = text.rfind('#');
    if (const std::uint32_t* named = cast_.find(text)) {
      row.cast = *named;
    } else if (const std::uint32_t* group = cast_.find(text.substr(0, hash))) {
      row.member = whole_number(text.substr(hash + 1)).value_or(0);
      const CastRow& members = scenario_.cast[*group];
      if (members.is_group && row.member >= 1 && row.member <= members.count) row.cast = *group;
    }
    if (row.cast == missing)
      errors_.error(cell, "unknown agent or group " + quoted(text) + suggest(text, cast_.names()));
    return row.cast != missing && scenario_.cast[row.cast].chart != missing;
  }

  void add_input(const InputDraft& input) {
    ScriptRow row{.at = input.at};
    if (input.at.blank()) errors_.error(input.at, "an input needs an 'at': a tick number, or a time such as 2s");
    if (!read_audience(input.agent, row)) return;
    const std::uint32_t first = size_of(scenario_.lines);
    const std::span<const std::uint32_t> charts =
        row.cast == missing ? std::span{cast_charts_} : std::span{&scenario_.cast[row.cast].chart, 1};
    for (const std::uint32_t chart : charts) {
      // A line and its mailing take as much memory as many instructions.
      if (errors_.spend(errors_.operations, 8, input.at)) add_line(input, chart);
    }
    row.lines = added_since(first, scenario_.lines);
    scenario_.script.push_back(std::move(row));
  }

  void add_line(const InputDraft& input, std::uint32_t chart) {
    ScriptLine line;
    line.chart = chart;
    if (const std::optional<std::uint64_t> tick = whole_number(input.at.text)) {
      line.tick = *tick;
    } else if (is_bare_fraction(input.at.text) || is_unknown_word(input.at.text, *scenario_.charts[chart].program)) {
      errors_.error(input.at, not_a_time(input.at));
    } else if (!input.at.blank()) {
      line.time = compile_any(unit(chart), input.at, input.at.text, {.constant = true});
      if (line.time->type > Type::real) errors_.error(input.at, not_a_time(input.at));
    }
    line.cue = compile_cue(unit(chart), input);
    scenario_.lines.push_back(line);
  }

  const Draft& draft_;
  const WorldDraft& world_;
  Compilation& errors_;
  WorldProgram scenario_;
  NameTable<std::uint32_t> charts_;
  NameTable<std::uint32_t> cast_;
  std::vector<std::uint32_t> cast_charts_;
};

}  // namespace

Cue compile_cue(const Unit& unit, const InputDraft& input) {
  Cue cue;
  WrittenSet set;
  if (!input.event.blank()) {
    const std::vector<std::string_view> names = split(input.event.text, '+');
    // A statechart's events may have names that a sheet's may not.
    const bool is_free = unit.program.is_statechart && !unit.program.vocabulary->events_are_listed && names.size() == 1;
    set = is_free ? WrittenSet{{Event{names[0]}}, Type::integer}
                  : read_event_set(names, input.event, *unit.program.vocabulary, unit.code, unit.errors);
    cue.mailing = size_of(unit.code.mailings);
    unit.code.mailings.push_back({Signal{set.events}, set.type, missing, input.event.place});
  }
  if (!input.value.blank()) {
    if (input.event.blank()) unit.errors.error(input.value, "a value needs an event to carry it");
    cue.value = compile_as(set.type, unit, input.value, input.value.text, {});
  }
  cue.actions = compile_actions(unit, input.action, {});
  return cue;
}

WorldProgram compile_world(const Draft& world, std::span<const std::shared_ptr<const Program>> built,
                           Compilation& compilation) {
  return ScenarioCompiler{world, compilation}.run(built);
}

}  // namespace stance::detail
