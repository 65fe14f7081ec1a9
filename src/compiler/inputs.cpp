// Compiles the rows of the inputs table.
#include <algorithm>
#include <map>
#include <set>

#include "compiler/compile.hpp"
#include "compiler/world_program.hpp"
#include "syntax/parser.hpp"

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

void report_unknown_agent(const Cell& cell, const WorldProgram& compiled, Diagnostics& errors) {
  Suggestion suggestion{cell.text};
  if (!errors.full())
    suggestion.consider_all(compiled.agent_rows.names()).consider_all(compiled.world_names->agents.names());
  errors.error(cell, "unknown agent or group " + quoted(cell.text) + suggestion.text());
}

// Something in a row whose meaning may differ between charts.
struct Mention {
  enum class Kind { name, name_in_time, state, other_chart };

  Kind kind;
  std::string text;

  bool operator<(const Mention& other) const { return kind != other.kind ? kind < other.kind : text < other.text; }
};

class InputCompiler {
 public:
  InputCompiler(const WorldDraft& world, WorldProgram& compiled, Compilation& errors)
      : world_(world), compiled_(compiled), errors_(errors) {
    for (const AgentRow& row : compiled.agents) {
      for (const std::uint64_t group : row.groups) charts_of_group_[group].insert(row.chart);
      if (row.chart == missing || !used_charts_.insert(row.chart).second) continue;
      for (const std::string& name : compiled.charts[row.chart].program->symbols.names()) declared_.add(name, true);
    }
  }

  void add(const InputDraft& input) {
    const syntax::Times times = syntax::parse_times(input.at.text);
    InputRow row{.at = input.at, .action = input.action.text, .is_late = times.kind == syntax::Times::Kind::after};
    if (times.first || times.kind == syntax::Times::Kind::by) {
      return errors_.error(input.at, "an event or a 'do' needs one time; " + quoted(input.at.text) +
                                         " is only for a row that has nothing but an 'expect'");
    }
    if (!read_recipients(input.agent, row)) return;
    std::vector<std::uint32_t> charts;
    errors_.advice = {};
    if (row.agent_row != missing) {
      charts = {compiled_.agents[row.agent_row].chart};
    } else if (const auto group = charts_of_group_.find(row.group); group != charts_of_group_.end()) {
      charts.assign(group->second.begin(), group->second.end());
      if (charts.size() > 1) row.classes = one_class_each(row.group, charts);
    } else if (used_charts_.size() > 1) {
      errors_.advice =
          "; an input for all agents is compiled again for each chart in which its names mean something else, so name "
          "an agent or a group in its 'agent' cell";
      row.classes = find_classes(input);
      charts = compiled_.chart_classes[row.classes].first_charts;
    } else {
      charts.assign(used_charts_.begin(), used_charts_.end());
    }
    const std::uint32_t first = size_of(compiled_.chart_inputs);
    for (const std::uint32_t chart : charts) {
      // A compiled input and its mail template take as much memory as several instructions.
      if (errors_.spend(errors_.operations, 8, input.at))
        add_version(input, {std::string{times.last}, input.at.place}, chart);
    }
    row.versions = added_since(first, compiled_.chart_inputs);
    compiled_.inputs.push_back(std::move(row));
  }

 private:
  // Returns false if the cell names no agent that has a chart.
  bool read_recipients(const Cell& cell, InputRow& row) {
    if (cell.blank() || same_name(cell.text, "all")) return true;
    const std::string_view text = cell.text;
    if (const auto group = charts_of_group_.find(hash_name(text)); group != charts_of_group_.end()) {
      row.group = group->first;
      return !group->second.contains(missing);
    }
    const std::size_t hash = text.rfind('#');
    if (const std::uint32_t* named = compiled_.agent_rows.find(text)) {
      row.agent_row = *named;
    } else if (const std::uint32_t* number = compiled_.agent_rows.find(text.substr(0, hash))) {
      row.member = whole_number(text.substr(hash + 1)).value_or(0);
      const AgentRow& members = compiled_.agents[*number];
      if (members.is_group && row.member >= 1 && row.member <= members.count) row.agent_row = *number;
      if (members.is_group && row.member > members.count) {
        errors_.error(cell, "unknown agent or group " + quoted(text) + ": the row starts with " +
                                counted(static_cast<std::size_t>(members.count), "agent") +
                                ", and inputs reach a newcomer only through a group; write " + quoted(members.name));
        return false;
      }
    }
    if (row.agent_row != missing) return compiled_.agents[row.agent_row].chart != missing;
    report_unknown_agent(cell, compiled_, errors_);
    return false;
  }

  // An input for a group has a version for each chart of that group.
  std::uint32_t one_class_each(std::uint64_t group, const std::vector<std::uint32_t>& charts) {
    const auto [known, is_new] = classes_by_group_.try_emplace(group, size_of(compiled_.chart_classes));
    if (!is_new) return known->second;
    ChartClasses& classes = compiled_.chart_classes.emplace_back();
    classes.of_chart.resize(compiled_.charts.size(), missing);
    for (const std::uint32_t chart : charts) classes.of_chart[chart] = append(classes.first_charts, chart);
    return known->second;
  }

  // It lists every word that some chart declares, even one in quoted text. That can only make more classes.
  void add_mentions(std::string_view text, Mention::Kind kind, std::set<Mention>& mentions) const {
    while (!text.empty()) {
      const std::string_view word = text.substr(0, word_length(text));
      text.remove_prefix(std::max<std::size_t>(word.size(), 1));
      const bool has_dot = text.starts_with('.') && word_length(text.substr(1)) > 0 && !is_digit(text[1]);
      if (has_dot || same_name(word, "spawn")) mentions.insert({Mention::Kind::other_chart, {}});
      if (declared_.contains(word) || declared_.contains(function_key(word)))
        mentions.insert({kind, std::string{word}});
      if (!same_name(word, "in") || !trim(text).starts_with('(')) continue;
      const std::string_view rest = trim(text).substr(1);
      mentions.insert({Mention::Kind::state, std::string{trim(rest.substr(0, rest.find(')')))}});
    }
  }

  // Two charts with the same result compile a row alike. The result is empty if this chart must have its own version.
  std::vector<std::uint32_t> meanings(const std::set<Mention>& mentions, const Program& program) const {
    if (program.builder_spec != nullptr || program.has_exact_names) return {};
    std::vector<std::uint32_t> numbers{0};
    for (const auto& [kind, text] : mentions) {
      if (kind == Mention::Kind::other_chart) return {};  // Its lists of options may be this chart's own, or not.
      if (kind == Mention::Kind::state) {
        if (numbers.emplace_back(program.tree.find(text, 0)) == missing) return {};
      } else if (program.symbols.contains(function_key(text))) {
        return {};
      } else if (const Symbol* symbol = program.symbols.find(text)) {
        if (symbol->kind == Symbol::Kind::formula) return {};
        // Only the constants that all charts share are sure to have one value.
        if (kind == Mention::Kind::name_in_time && symbol->index >= world_.shared.constants.size()) return {};
        numbers.insert(numbers.end(), {static_cast<std::uint32_t>(symbol->kind),
                                       static_cast<std::uint32_t>(symbol->type), symbol->index});
      } else {
        numbers.push_back(missing);
      }
    }
    return numbers;
  }

  std::uint32_t find_classes(const InputDraft& input) {
    std::set<Mention> mentions;
    add_mentions(input.at.text, Mention::Kind::name_in_time, mentions);
    add_mentions(input.value.text, Mention::Kind::name, mentions);
    add_mentions(input.action.text, Mention::Kind::name, mentions);
    const auto [known, is_new] = classes_by_mentions_.try_emplace(mentions, size_of(compiled_.chart_classes));
    if (!is_new) return known->second;

    errors_.spend(errors_.operations, used_charts_.size(), input.at);
    ChartClasses& classes = compiled_.chart_classes.emplace_back();
    for (const Mention& mention : mentions) classes.names.push_back(mention.text);
    classes.of_chart.resize(compiled_.charts.size(), missing);
    std::map<std::vector<std::uint32_t>, std::uint32_t> by_meanings;
    for (const std::uint32_t chart : used_charts_) {
      const std::vector<std::uint32_t> key = meanings(mentions, *compiled_.charts[chart].program);
      const std::uint32_t next = size_of(classes.first_charts);
      classes.of_chart[chart] = key.empty() ? next : by_meanings.try_emplace(key, next).first->second;
      if (classes.of_chart[chart] == next) classes.first_charts.push_back(chart);
    }
    return known->second;
  }

  void add_version(const InputDraft& input, const Cell& time, std::uint32_t chart) {
    const Unit unit{*compiled_.charts[chart].program, compiled_.charts[chart].code, errors_};
    compiled_.chart_inputs.push_back({chart, compile_input_time(unit, time), compile_input(unit, input)});
  }

  const WorldDraft& world_;
  WorldProgram& compiled_;
  Compilation& errors_;
  std::map<std::uint64_t, std::set<std::uint32_t>> charts_of_group_;
  std::map<std::uint64_t, std::uint32_t> classes_by_group_;
  std::set<std::uint32_t> used_charts_;  // those that the agents table names
  NameTable<bool> declared_;             // the names that any of them declares
  std::map<std::set<Mention>, std::uint32_t> classes_by_mentions_;
};

}  // namespace

InputTime compile_input_time(const Unit& unit, const Cell& time) {
  if (const std::optional<std::uint64_t> tick = whole_number(time.text)) return {*tick};
  if (time.blank()) {
    unit.errors.error(time, "an input needs an 'at': a tick number, or a time such as 2s");
  } else if (syntax::parse_times(time.text).kind != syntax::Times::Kind::tick) {
    unit.errors.error(time, "this needs one tick or one time, but it is " + quoted(time.text));
  } else if (is_bare_fraction(time.text) || is_unknown_word(time.text, unit.program)) {
    unit.errors.error(time, not_a_time(time));
  } else {
    const TypedExpression expression = compile_any(unit, time, {.constant = true});
    if (expression.type > Type::real) unit.errors.error(time, not_a_time(time));
    return {.expression = expression};
  }
  return {};
}

std::vector<std::uint32_t> charts_named(const Cell& agent, const WorldProgram& compiled, Diagnostics& errors) {
  const std::string_view text = agent.blank() ? "all" : std::string_view{agent.text};
  const std::size_t mark = text.rfind('#');
  const bool is_member = mark != std::string_view::npos && whole_number(text.substr(mark + 1)).value_or(0) > 0;
  const std::uint32_t* named = compiled.agent_rows.find(text);
  const std::uint32_t* numbered = is_member ? compiled.agent_rows.find(text.substr(0, mark)) : nullptr;
  if (named != nullptr && !compiled.agents[*named].is_group) return {compiled.agents[*named].chart};
  if (numbered != nullptr && compiled.agents[*numbered].is_group) return {compiled.agents[*numbered].chart};
  std::set<std::uint32_t> charts;
  for (const AgentRow& row : compiled.agents) {
    if (row.joins(hash_name(text))) charts.insert(row.chart);
  }
  if (charts.empty()) report_unknown_agent(agent, compiled, errors);
  return {charts.begin(), charts.end()};
}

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
  if (has_fields(set.type)) {
    CodeBuilder builder{unit, input.value};
    const syntax::Expression list = syntax::parse_settings(input.value.text);
    ExpressionCompiler{builder, {}}.fill_fields(input.value.blank() ? nullptr : &list,
                                                unit.code.mail_templates[code.mail]);
    code.value.code = builder.added();
    unit.errors.spend(unit.errors.operations, code.value.code.count, input.value);
  } else if (!input.value.blank()) {
    if (input.event.blank()) unit.errors.error(input.value, "a value needs an event to carry it");
    CodeBuilder builder{unit, input.value};
    if (ExpressionCompiler{builder, {}}.check_plain_value(input.value.text, set.events, set.type))
      code.value = compile_as(set.type, unit, input.value, {});
  }
  code.actions = compile_actions(unit, input.action, {});
  return code;
}

void compile_inputs(const WorldDraft& world, WorldProgram& compiled, Compilation& errors) {
  if (!world.expectations.empty()) {
    errors.warning(world.expectations[0].cell,
                   "the column 'expect' is ignored here; it counts in a test, which is a sheet in the folder 'tests'");
  }
  if (world.inputs.empty()) return;
  InputCompiler compiler{world, compiled, errors};
  for (const InputDraft& input : world.inputs) {
    if (!errors.exhausted()) compiler.add(input);
  }
  errors.advice = {};
}

}  // namespace stance::detail
