#include "compiler/builder_spec.hpp"

#include <algorithm>
#include <set>

#include "compiler/adapted_natives.hpp"
#include "compiler/compile.hpp"
#include "syntax/names.hpp"
#include "syntax/parser.hpp"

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

// One name alone does not reach into a part, so that a chart can have a state of the same name as one of its parts.
bool is_only_in_parts(std::string_view name, const StateTree& tree) {
  if (name.find('/') != std::string_view::npos) return false;
  std::vector<StateIndex> states;
  tree.list_ending_in(name, states);
  const auto is_in_part = [&](StateIndex state) {
    for (state = tree[state].parent; state != 0; state = tree[state].parent) {
      if (tree[state].uses_part) return true;
    }
    return false;
  };
  return !states.empty() && std::all_of(states.begin(), states.end(), is_in_part);
}

// Writes out the full path where C++ names a state by only the end of its path.
void complete_paths(Cell& cell, const StateTree& tree, Compilation& errors) {
  std::string paths;
  for (const std::string_view path : split(cell.text, ',')) {
    const bool is_whole = path == "*" || is_only_in_parts(path, tree);
    const StateIndex state = is_whole ? missing : tree.find(path, 0);
    if (state == missing && !is_whole && tree.is_ambiguous(path)) {
      errors.error(cell, path, tree.explain_missing(path));
    } else if (state == missing && !is_whole) {
      warn_if_misspelt({std::string{path}, cell.place}, tree, errors);
    }
    paths.append(path.data() == cell.text.data() ? "" : ", ").append(state == missing ? path : tree[state].path);
  }
  cell.text = std::move(paths);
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

// A misspelt function would declare a new formula, and leave the sheet's own in use.
void warn_of_unused_functions(const Program& program, Compilation& errors) {
  for (const Formula& added : program.formulas) {
    if (added.draft || added.function == nullptr) continue;
    const auto is_use = [&](const CallSite& site) { return same_name(site.name, added.name); };
    if (std::any_of(program.code.call_sites.begin(), program.code.call_sites.end(), is_use)) continue;
    Suggestion suggestion{added.name};
    for (const Formula& formula : program.formulas) {
      if (formula.function == nullptr) suggestion.consider(formula.name);
    }
    if (suggestion.text().empty()) continue;
    errors.warn_game(added.function->name,
                     quoted(added.name) + " is bound, but the chart never uses it" + suggestion.text());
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
  NameTable<bool> used = used_sheets(sheets);
  for (const BuilderSpec& other : spec.used) used.add(other.chart_name(), true);
  for (const BuilderRule& added : spec.rules) {
    if (added.kind == BuilderRule::Kind::use)
      used.add(syntax::parse_kinds(added.rule.kind.text, [](auto) { return false; }).chart, true);
  }
  auto world_names = std::make_shared<WorldNames>(read_world_names(world, used, errors));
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

void add_builder_rules(std::vector<BuilderRule> added, const Library& library, ChartDraft& chart, Compilation& errors) {
  const std::size_t written = chart.rules.size();
  for (const BuilderRule::Kind kind : {BuilderRule::Kind::use, BuilderRule::Kind::state, BuilderRule::Kind::rule}) {
    if (std::none_of(added.begin(), added.end(), [&](const BuilderRule& code) { return code.kind == kind; })) continue;
    Compilation ignored;  // The real compilation will report the same errors.
    const StateTree tree = declare_states(chart, &library, ignored).tree;
    for (BuilderRule& code : added) {
      if (code.kind != kind) continue;
      if (!code.rule.state.blank()) complete_paths(code.rule.state, tree, errors);
      chart.rules.push_back(code.rule);
    }
  }
  chart.rules.resize(written);
  for (BuilderRule& code : added) chart.rules.push_back(std::move(code.rule));
}

// The sheet of a spec with all that the spec adds, except its bindings. Null after an error.
std::shared_ptr<ChartDraft> draft_of(const BuilderSpec& spec, const WorldDraft& sheets, const Library& library,
                                     Compilation& errors) {
  const ChartDraft* sheet = spec.uses_sheet ? find_sheet(spec.name, sheets, errors) : nullptr;
  if (spec.uses_sheet && sheet == nullptr) return nullptr;
  auto chart = std::make_shared<ChartDraft>(sheet != nullptr ? *sheet : ChartDraft{.name = spec.name});
  if (!spec.own_name.blank()) chart->name.text = spec.own_name.text;
  chart->declarations = {joined(chart->declarations.constants, spec.declarations.constants),
                         joined(chart->declarations.variables, spec.declarations.variables)};
  add_builder_rules(spec.rules, library, *chart, errors);
  return chart;
}

// The states that a spec's sheet has without the Builder's rules.
StateTree states_of_sheet(const BuilderSpec& spec, const WorldDraft* sheets) {
  Compilation ignored;
  const ChartDraft* sheet = spec.uses_sheet && sheets != nullptr ? find_sheet(spec.name, *sheets, ignored) : nullptr;
  const Library library = sheet != nullptr ? library_of(*sheets) : Library{};
  return declare_states(sheet != nullptr ? *sheet : ChartDraft{}, &library, ignored).tree;
}

// If a sheet renames a state, the Builder makes a new state of the old name, and the renamed one has no hooks.
void warn_of_lost_states(const BuilderSpec& spec, const Program& old, const Program& edited, Compilation& errors) {
  const StateTree before = states_of_sheet(spec, old.sheets.get());
  const StateTree after = states_of_sheet(spec, edited.sheets.get());
  for (const auto& [rule, kind] : spec.rules) {
    const std::string& name = rule.state.text;
    if (kind == BuilderRule::Kind::rule || name == "*" || before.find(name, 0) == missing ||
        after.find(name, 0) != missing)
      continue;
    errors.warn_game(find_sheet(spec.name, *edited.sheets, errors)->name,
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
  for (const auto& [rule, kind] : spec.rules) {
    for (const Cell* cell : {&rule.state, &rule.kind, &rule.on, &rule.condition, &rule.target})
      parts.emplace_back(cell->text, nullptr);
    parts.emplace_back(rule.guard.text, unwrapped_run(rule.native_guard));
    parts.emplace_back(rule.action.text, unwrapped_run(rule.native_action));
  }
  for (const ConstantDraft& constant : spec.declarations.constants) parts.emplace_back(constant.value.text, nullptr);
  for (const VariableDraft& variable : spec.declarations.variables) parts.emplace_back(variable.start.text, nullptr);
  for (const BindingDraft& binding : spec.bindings.variables)
    parts.emplace_back(binding.name.text, unwrapped_run(binding.load));
  for (const CallDraft& call : spec.bindings.calls) parts.emplace_back(call.name.text, unwrapped_run(call.function));
  for (const CallDraft& call : spec.bindings.functions)
    parts.emplace_back(call.name.text, unwrapped_run(call.function));
  for (const BuilderSpec& used : spec.used) parts = joined(std::move(parts), describe_cpp(used));
  return parts;
}

}  // namespace

std::shared_ptr<const Program> compile_builder_spec(const std::shared_ptr<const BuilderSpec>& spec,
                                                    const std::shared_ptr<const WorldDraft>& draft,
                                                    Compilation& errors) {
  const WorldDraft none;
  const WorldDraft& sheets = draft != nullptr ? *draft : none;
  const auto known_warnings = std::ssize(errors.game_warnings);
  Library library = library_of(sheets);
  std::vector<std::shared_ptr<const ChartDraft>> used;
  Declarations added = spec->declarations;
  for (const BuilderSpec& other : spec->used) {
    if (used.emplace_back(draft_of(other, sheets, library, errors)) == nullptr) return nullptr;
    library.add(other.chart_name(), nullptr);
    library.at(other.chart_name()) = used.back().get();
    added.variables = joined(std::move(added.variables), other.declarations.variables);
  }
  const std::shared_ptr<ChartDraft> chart = draft_of(*spec, sheets, library, errors);
  if (chart == nullptr) return nullptr;
  const std::string sheet_name = spec->uses_sheet ? find_sheet(spec->name, sheets, errors)->name.text : spec->name.text;
  BuilderSpec names = with_used_names(*spec);
  names.declarations = std::move(added);
  chart->bindings = names.bindings;
  const std::shared_ptr<const WorldNames> world_names = world_names_for(names, sheets, errors);
  errors.catalog = Catalog{{.sheets = &sheets, .own_sheet = sheet_name}};
  const std::shared_ptr<Program> program = compile_chart(chart, sheets.shared, library, world_names, errors);
  errors.catalog = {};
  if (errors.failed()) return nullptr;
  warn_of_unused_bindings(chart->bindings, *program, errors);
  warn_of_unused_functions(*program, errors);
  program->builder_spec = spec;
  program->sheet_name = sheet_name;
  program->sheets = draft;
  program->game_warnings.assign(errors.game_warnings.begin() + known_warnings, errors.game_warnings.end());
  return program;
}

std::shared_ptr<const Program> recompile(const Program& old, const Draft& draft, Compilation& errors) {
  const std::shared_ptr<const Program> edited = compile_builder_spec(old.builder_spec, shared_tables_of(draft), errors);
  if (edited == nullptr) return nullptr;
  warn_of_lost_states(*old.builder_spec, old, *edited, errors);
  for (const BuilderSpec& used : old.builder_spec->used) warn_of_lost_states(used, old, *edited, errors);
  check_option_order(old, *edited, errors);
  return errors.failed() ? nullptr : edited;
}

bool has_sheet_of(const Draft& draft, const Program& program) {
  const std::vector<ChartDraft>& charts = tables_of(draft).charts;
  const auto is_its_sheet = [&](const ChartDraft& sheet) {
    const auto is_its = [&](const BuilderSpec& used) {
      return used.uses_sheet && same_name(sheet.name.text, used.name.text);
    };
    const BuilderSpec* spec = program.builder_spec.get();
    if (spec != nullptr && std::any_of(spec->used.begin(), spec->used.end(), is_its)) return true;
    return (spec == nullptr || spec->uses_sheet) && same_name(sheet.name.text, program.sheet_name);
  };
  return program.sheets != nullptr && std::any_of(charts.begin(), charts.end(), is_its_sheet);
}

bool have_same_cpp(const Program& a, const Program& b) {
  if (a.builder_spec == nullptr || b.builder_spec == nullptr) return a.builder_spec == b.builder_spec;
  return describe_cpp(*a.builder_spec) == describe_cpp(*b.builder_spec) &&
         a.builder_spec->classes == b.builder_spec->classes;
}

}  // namespace stance::detail
