// Gathers what a Builder is told into a draft, and compiles it like any other.
#include "stance/detail/script.hpp"

#include <algorithm>
#include <utility>

#include "chart/compile.hpp"
#include "chart/names.hpp"

namespace stance::detail {
namespace {

Cell cell_of(const Text& text) {
  return {std::string{trim(text.text())}, {std::make_shared<std::string>(text.line().file), text.line().number}};
}

std::string type_name(Type type) {
  return type == Type::real      ? "float"
         : type == Type::boolean ? "bool"
         : type == Type::agent   ? "agent"
         : type == Type::integer ? "int"
                                 : "text";
}

struct CodeRule {
  RuleDraft rule;
  bool declares;  // it came from `state`, not from `rule`
};

// Writes out the full path where code names a state by the end of its path.
void complete_paths(std::vector<CodeRule>& added, bool declares, const ChartDraft& known, Compilation& errors) {
  Compilation unheard;  // the real compilation will meet the same faults
  const StateTree tree = declare_states(known, unheard).tree;
  for (auto& [rule, is_declaration] : added) {
    if (is_declaration != declares || rule.state.blank() || rule.state.text == "*") continue;
    if (const StateIndex state = tree.find(rule.state.text, 0); state != missing) {
      rule.state.text = tree[state].path;
    } else if (tree.is_ambiguous(rule.state.text)) {
      errors.error(rule.state, tree.explain_missing(rule.state.text));
    }
  }
}

// A misspelt binding would leave the chart with a copy of the variable that the game never sees.
void warn_of_stray_bindings(const Bindings& bindings, const Program& program, Diagnostics& errors) {
  for (const BindingDraft& binding : bindings.variables) {
    const auto is_use = [&](const NativeUse& use) { return use.native.object == binding.load.object; };
    if (std::any_of(program.code.natives.begin(), program.code.natives.end(), is_use)) continue;
    Suggestion suggestion{binding.name.text};
    for (const VariableInfo& variable : program.variables) {
      if (!variable.load) suggestion.consider(variable.name);
    }
    if (suggestion.text().empty()) continue;
    errors.warning(binding.name,
                   quoted(binding.name.text) + " is bound, but the chart never uses it" + suggestion.text());
  }
}

}  // namespace

std::shared_ptr<const void> share(const void* object, void (*destroy)(const void*)) { return {object, destroy}; }

struct Script::Parts {
  WorldDraft world;  // only what gives the vocabulary, and the shared declarations
  ChartDraft chart;
  std::vector<CodeRule> added;
  std::vector<std::pair<Cell, CastKind>> cast;
  std::string fault;  // in finding the chart
};

Script::Script(const Text& name, bool has_owner) : parts_(std::make_unique<Parts>()) {
  parts_->chart.name = cell_of(name);
  parts_->chart.bindings = {.has_owner = has_owner, .calls_must_be_bound = true};
}

Script::Script(const Draft& draft, const Text& name, bool has_owner) : Script(name, has_owner) {
  const WorldDraft& source = draft.tables();
  WorldDraft& world = parts_->world;
  world.shared = source.shared;
  world.events = source.events;
  world.conditions = source.conditions;
  world.agents = source.agents;
  world.has_events_table = source.has_events_table;
  Suggestion suggestion{name.text()};
  const ChartDraft* found = nullptr;
  for (const ChartDraft& chart : source.charts) {
    world.charts.push_back({.name = chart.name});
    suggestion.consider(chart.name.text);
    if (same_name(chart.name.text, name.text()) || (name.text().empty() && source.charts.size() == 1)) found = &chart;
  }
  if (found != nullptr) {
    parts_->chart = {found->name, found->declarations, found->rules, parts_->chart.bindings};
  } else if (name.text().empty()) {
    parts_->chart.name.place = source.origin;
    parts_->fault = "this draft has " + counted(source.charts.size(), "chart") + "; give the Builder the name of one";
  } else {
    parts_->fault = "unknown chart " + quoted(name.text()) + suggestion.text("; a chart is named after its sheet");
  }
}

Script::Script(const Script& other) : parts_(std::make_unique<Parts>(*other.parts_)) {}

Script& Script::operator=(const Script& other) {
  if (this != &other) *parts_ = *other.parts_;
  return *this;
}

Script::~Script() = default;

void Script::state(const Text& path, std::string_view kind, const StateHooks& hooks) {
  const Cell state = cell_of(path);
  parts_->added.push_back({{.state = state, .kind = {std::string{kind}, state.place}}, true});
  const auto add = [&](const char* on, const Native& hook, std::size_t locals_size) {
    if (!hook) return;
    parts_->added.push_back({{.state = state,
                              .on = {on, state.place},
                              .action = {{}, state.place},
                              .native_action = hook,
                              .is_hook = true,
                              .locals_size = static_cast<std::uint32_t>(locals_size)},
                             true});
  };
  add("enter", hooks.enter, hooks.locals_size);
  add("tick", hooks.update, 0);
  add("exit", hooks.exit, 0);
  add("any", hooks.on_message, 0);
}

void Script::rule(const Text& state, const Text& on, const Logic& when, const Logic& action, const Text& to,
                  const Text& condition) {
  RuleDraft rule{cell_of(state),       {},          cell_of(on), cell_of(when.text), cell_of(condition),
                 cell_of(action.text), cell_of(to), when.native, action.native};
  parts_->added.push_back({std::move(rule), false});
}

void Script::variable(const Text& name, const Text& type, const Text& start) {
  parts_->chart.declarations.variables.push_back({cell_of(name), cell_of(type), cell_of(start)});
}

void Script::constant(const Text& name, const Text& value) {
  parts_->chart.declarations.constants.push_back({cell_of(name), cell_of(value)});
}

void Script::event(const Text& name, Type type) {
  parts_->world.events.push_back({cell_of(name), cell_of({type_name(type), name.line()})});
}

void Script::condition(const Text& name, const EventSet& events) {
  ConditionDraft& condition = parts_->world.conditions.emplace_back(ConditionDraft{cell_of(name)});
  for (const Event& event : events) condition.slots.push_back(cell_of({event, name.line()}));
}

void Script::cast(const Text& name, bool is_group) {
  parts_->cast.emplace_back(cell_of(name), is_group ? CastKind::group : CastKind::agent);
}

void Script::bind(const Text& name, NativeType type, const Native& load, const Native& store) {
  parts_->chart.bindings.variables.push_back({cell_of(name), type, load, store});
}

void Script::call(const Text& name, std::initializer_list<NativeType> parameters, const Native& function) {
  parts_->chart.bindings.calls.push_back({cell_of(name), parameters, function});
}

std::shared_ptr<const Program> Script::build(std::vector<Diagnostic>& diagnostics) const {
  if (!parts_->fault.empty()) {
    diagnostics = {diagnose(Severity::error, parts_->chart.name, parts_->chart.name.text, parts_->fault)};
    return nullptr;
  }
  Compilation errors;
  auto vocabulary = std::make_shared<Vocabulary>(read_vocabulary(parts_->world, errors));
  for (const auto& [name, kind] : parts_->cast) {
    if (!check_name(name.text, kind == CastKind::agent ? "an agent" : "a group", name, errors)) continue;
    vocabulary->cast.add(name.text, kind);
    if (*vocabulary->cast.find(name.text) != kind)
      errors.error(name, quoted(name.text) + " names both an agent and a group");
  }

  // `state` may name the sheet's states in short; `rule` also those that `state` added.
  std::vector<CodeRule> added = parts_->added;
  ChartDraft chart = parts_->chart;
  complete_paths(added, true, chart, errors);
  for (const CodeRule& code : added) {
    if (code.declares) chart.rules.push_back(code.rule);
  }
  complete_paths(added, false, chart, errors);
  chart.rules.resize(parts_->chart.rules.size());
  for (CodeRule& code : added) chart.rules.push_back(std::move(code.rule));

  std::shared_ptr<const Program> program = compile_chart(chart, parts_->world.shared, vocabulary, errors);
  if (!errors.failed()) warn_of_stray_bindings(chart.bindings, *program, errors);
  diagnostics = errors.sorted();
  return errors.failed() ? nullptr : program;
}

}  // namespace stance::detail
