#include "compiler/builder_spec.hpp"

#include <algorithm>
#include <set>

#include "compiler/compile.hpp"
#include "syntax/names.hpp"

namespace stance::detail {
namespace {

template <class T>
std::vector<T> joined(std::vector<T> first, const std::vector<T>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// A misspelt name would make a new state that nothing enters. Short or numbered names are often alike on purpose.
void warn_if_misspelt(const Cell& name, const StateTree& known, Compilation& errors) {
  constexpr std::size_t shortest = 4;
  if (name.text.size() < shortest || std::any_of(name.text.begin(), name.text.end(), is_digit)) return;
  Suggestion suggestion{name.text, 1};
  for (StateIndex state = 1; state < known.size(); ++state) suggestion.consider(known[state].name());
  if (!suggestion.text().empty()) errors.warn_game(name, quoted(name.text) + " makes a new state" + suggestion.text());
}

// Writes out the full path where C++ names a state by only the end of its path.
void complete_paths(std::vector<BuilderRule>& added, bool is_state, const ChartDraft& known, Compilation& errors) {
  Compilation ignored;  // The real compilation will report the same errors.
  const StateTree tree = declare_states(known, ignored).tree;
  for (auto& [rule, from_state] : added) {
    if (from_state != is_state || rule.state.blank() || rule.state.text == "*") continue;
    if (const StateIndex state = tree.find(rule.state.text, 0); state != missing) {
      rule.state.text = tree[state].path;
    } else if (tree.is_ambiguous(rule.state.text)) {
      errors.error(rule.state, tree.explain_missing(rule.state.text));
    } else {
      warn_if_misspelt(rule.state, tree, errors);
    }
  }
}

// A misspelt binding would leave the chart with a copy of the variable that the game never sees.
void warn_of_unused_bindings(const Bindings& bindings, const Program& program, Compilation& errors) {
  for (const BindingDraft& binding : bindings.variables) {
    const auto is_use = [&](const NativeUse& use) { return use.native.object == binding.load.object; };
    if (std::any_of(program.code.natives.begin(), program.code.natives.end(), is_use)) continue;
    Suggestion suggestion{binding.name.text};
    for (const SlotInfo& variable : program.variables()) {
      if (!variable.getter) suggestion.consider(variable.name);
    }
    if (suggestion.text().empty()) continue;
    errors.warn_game(binding.name,
                     quoted(binding.name.text) + " is bound, but the chart never uses it" + suggestion.text());
  }
}

// Returns null after an error.
const ChartDraft* find_sheet(const Cell& name, const WorldDraft& sheets, Diagnostics& errors) {
  Suggestion suggestion{name.text};
  for (const ChartDraft& chart : sheets.charts) {
    if (same_name(chart.name.text, name.text) || (name.blank() && sheets.charts.size() == 1)) return &chart;
    suggestion.consider(chart.name.text);
  }
  if (name.blank()) {
    errors.error(sheets.origin,
                 "this draft has " + counted(sheets.charts.size(), "chart") + "; give the Builder the name of one");
  } else {
    // A designer who has renamed a sheet needs to know the folder, not the line of C++ that asked for it.
    const bool has_origin = sheets.origin.file != nullptr && !sheets.origin.file->empty();
    errors.error(has_origin ? Cell{{}, sheets.origin} : name,
                 "unknown chart " + quoted(name.text) + suggestion.text("; a chart is named after its sheet"));
  }
  return nullptr;
}

// Builder::event may repeat an event that has fields. That checks a struct against the events table.
std::vector<EventDraft> merge_events(const std::vector<EventDraft>& listed, const std::vector<EventDraft>& added,
                                     Diagnostics& errors) {
  const auto fields_of = [](const EventDraft& event) {
    std::string text = fold(event.type.text);
    std::erase(text, ' ');
    const std::vector<std::string_view> fields = split(text, ',');
    return std::set<std::string>{fields.begin(), fields.end()};
  };
  std::vector<EventDraft> events = listed;
  for (const EventDraft& event : added) {
    const auto same = std::find_if(listed.begin(), listed.end(), [&](const EventDraft& other) {
      return same_name(other.name.text, event.name.text);
    });
    if (same == listed.end() || event.type.text.find(':') == std::string::npos) {
      events.push_back(event);
    } else if (fields_of(*same) != fields_of(event)) {
      errors.error(same->type, "the game's struct for " + quoted(event.name.text) + " has the fields '" +
                                   event.type.text + "', which differ from these; give both the same names and types");
    }
  }
  return events;
}

bool declares_group(const BuilderSpec& spec) {
  const auto is_group = [](const auto& draft) { return same_name(draft.name.text, "group"); };
  return std::any_of(spec.declarations.variables.begin(), spec.declarations.variables.end(), is_group) ||
         std::any_of(spec.bindings.variables.begin(), spec.bindings.variables.end(), is_group);
}

std::shared_ptr<const WorldNames> world_names_for(const BuilderSpec& spec, const WorldDraft& sheets,
                                                  Compilation& errors) {
  WorldDraft world;
  world.events = merge_events(sheets.events, spec.events, errors);
  world.conditions = joined(sheets.conditions, spec.conditions);
  world.agents = sheets.agents;
  world.has_events_table = sheets.has_events_table;
  for (const ChartDraft& chart : sheets.charts) world.charts.push_back({.name = chart.name});
  auto world_names = std::make_shared<WorldNames>(read_world_names(world, errors));
  Diagnostics ignored;  // Only a world knows whether another Builder makes the column a variable.
  if (has_group_column(sheets) && !declares_group(spec)) read_group_column(sheets, *world_names, ignored);
  for (const auto& [name, kind] : spec.agents) {
    if (!check_name(name.text, kind == NameKind::agent ? "an agent" : "a group", name, errors)) continue;
    world_names->agents.add(name.text, kind);
    if (*world_names->agents.find(name.text) != kind)
      errors.error(name, quoted(name.text) + " names both an agent and a group");
  }
  world_names->globals = compile_globals(sheets, spec.declarations, *world_names, errors);
  return world_names;
}

// Builder::state may use short names for the sheet's states. Builder::rule may also use them for the Builder's states.
void add_builder_rules(std::vector<BuilderRule> added, ChartDraft& chart, Compilation& errors) {
  const std::size_t written = chart.rules.size();
  complete_paths(added, true, chart, errors);
  for (const BuilderRule& code : added) {
    if (code.is_state) chart.rules.push_back(code.rule);
  }
  complete_paths(added, false, chart, errors);
  chart.rules.resize(written);
  for (BuilderRule& code : added) chart.rules.push_back(std::move(code.rule));
}

// The states that the sheet has without the Builder's rules, which come last.
StateTree states_of_sheet(const Program& program) {
  ChartDraft sheet = *program.source;
  sheet.rules.resize(sheet.rules.size() - program.builder_spec->rules.size());
  Compilation ignored;
  return declare_states(sheet, ignored).tree;
}

// If a sheet renames a state, the Builder makes a new state of the old name, and the renamed one has no hooks.
void warn_of_lost_states(const Program& old, const Program& edited, Compilation& errors) {
  const StateTree before = states_of_sheet(old);
  const StateTree after = states_of_sheet(edited);
  for (const auto& [rule, is_state] : old.builder_spec->rules) {
    const std::string& name = rule.state.text;
    if (!is_state || name == "*" || before.find(name, 0) == missing || after.find(name, 0) != missing) continue;
    errors.warn_game(edited.source->name,
                     "the sheet no longer has the state " + quoted(name) +
                         ", which the game's C++ names; if it was renamed, its hooks did not follow");
  }
}

// The numbers of an enum are fixed in the running game, so the options that name them must not move.
void check_option_order(const Program& old, const Program& edited, Diagnostics& errors) {
  for (const SlotInfo& variable : old.variables()) {
    const Symbol* now = edited.symbols.find(variable.name);
    if (!variable.getter || variable.type < Type::first_options || now == nullptr) continue;
    const std::vector<std::string>& options = old.options(variable.type);
    for (std::size_t number = 0; number < options.size(); ++number) {
      const Symbol* option = edited.symbols.find(options[number]);
      if (option == nullptr || option->kind != Symbol::Kind::option || option->type != now->type ||
          option->index == number)
        continue;
      errors.error(edited.source->name, quoted(variable.name) +
                                            " is bound to an enum, so its options must keep their order; " +
                                            quoted(options[number]) + " has moved");
      break;
    }
  }
}

// The texts and the functions of a spec.
std::vector<std::pair<std::string_view, Native::Run>> describe_cpp(const BuilderSpec& spec) {
  std::vector<std::pair<std::string_view, Native::Run>> parts;
  for (const auto& [rule, is_state] : spec.rules) {
    for (const Cell* cell : {&rule.state, &rule.kind, &rule.on, &rule.condition, &rule.target})
      parts.emplace_back(cell->text, nullptr);
    parts.emplace_back(rule.guard.text, rule.native_guard.run);
    parts.emplace_back(rule.action.text, rule.native_action.run);
  }
  for (const ConstantDraft& constant : spec.declarations.constants) parts.emplace_back(constant.value.text, nullptr);
  for (const VariableDraft& variable : spec.declarations.variables) parts.emplace_back(variable.start.text, nullptr);
  for (const BindingDraft& binding : spec.bindings.variables) parts.emplace_back(binding.name.text, binding.load.run);
  for (const CallDraft& call : spec.bindings.calls) parts.emplace_back(call.name.text, call.function.run);
  return parts;
}

}  // namespace

std::shared_ptr<const Program> compile_builder_spec(const std::shared_ptr<const BuilderSpec>& spec,
                                                    const std::shared_ptr<const WorldDraft>& draft,
                                                    Compilation& errors) {
  const WorldDraft none;
  const WorldDraft& sheets = draft != nullptr ? *draft : none;
  const auto known_warnings = std::ssize(errors.game_warnings);
  const auto chart = std::make_shared<ChartDraft>(ChartDraft{.name = spec->name});
  if (spec->uses_sheet) {
    const ChartDraft* sheet = find_sheet(spec->name, sheets, errors);
    if (sheet == nullptr) return nullptr;
    *chart = *sheet;
  }
  const std::string sheet_name = chart->name.text;
  if (!spec->own_name.blank()) chart->name.text = spec->own_name.text;
  chart->bindings = spec->bindings;
  chart->declarations = {joined(chart->declarations.constants, spec->declarations.constants),
                         joined(chart->declarations.variables, spec->declarations.variables)};
  const std::shared_ptr<const WorldNames> world_names = world_names_for(*spec, sheets, errors);
  add_builder_rules(spec->rules, *chart, errors);

  errors.catalog = Catalog{{.sheets = &sheets, .own_sheet = sheet_name}};
  const std::shared_ptr<Program> program = compile_chart(chart, sheets.shared, world_names, errors);
  errors.catalog = {};
  if (errors.failed()) return nullptr;
  warn_of_unused_bindings(chart->bindings, *program, errors);
  program->builder_spec = spec;
  program->sheet_name = sheet_name;
  program->sheets = draft;
  program->game_warnings.assign(errors.game_warnings.begin() + known_warnings, errors.game_warnings.end());
  return program;
}

std::shared_ptr<const Program> recompile(const Program& old, const Draft& draft, Compilation& errors) {
  const std::shared_ptr<const Program> edited = compile_builder_spec(old.builder_spec, shared_tables_of(draft), errors);
  if (edited == nullptr) return nullptr;
  warn_of_lost_states(old, *edited, errors);
  check_option_order(old, *edited, errors);
  return errors.failed() ? nullptr : edited;
}

bool has_sheet_of(const Draft& draft, const Program& program) {
  const std::vector<ChartDraft>& charts = tables_of(draft).charts;
  const auto is_its_sheet = [&](const ChartDraft& sheet) { return same_name(sheet.name.text, program.sheet_name); };
  return program.sheets != nullptr && std::any_of(charts.begin(), charts.end(), is_its_sheet);
}

bool have_same_cpp(const Program& a, const Program& b) {
  if (a.builder_spec == nullptr || b.builder_spec == nullptr) return a.builder_spec == b.builder_spec;
  return describe_cpp(*a.builder_spec) == describe_cpp(*b.builder_spec) &&
         a.builder_spec->classes == b.builder_spec->classes;
}

}  // namespace stance::detail
