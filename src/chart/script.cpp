// Gathers what a Builder is told into a draft, and compiles it like any other.
#include "stance/detail/script.hpp"

#include <algorithm>
#include <utility>

#include "chart/compile.hpp"
#include "chart/names.hpp"
#include "chart/script_text.hpp"

namespace stance::detail {

struct CodeRule {
  RuleDraft rule;
  bool declares;  // it came from `state`, not from `rule`
};

namespace {

Cell cell_of(const Text& text) { return text.content().cell; }

std::string type_name(Type type) {
  return type == Type::real      ? "float"
         : type == Type::boolean ? "bool"
         : type == Type::agent   ? "agent"
         : type == Type::integer ? "int"
                                 : "text";
}

// A slip in a name would make a new state that nothing enters.  Short or numbered names are often alike on purpose.
void warn_if_misspelt(const Cell& name, const StateTree& known, Diagnostics& errors) {
  constexpr std::size_t shortest = 4;
  if (name.text.size() < shortest || std::any_of(name.text.begin(), name.text.end(), is_digit)) return;
  Suggestion suggestion{name.text, 1};
  for (StateIndex state = 1; state < known.size(); ++state) suggestion.consider(known[state].name());
  if (!suggestion.text().empty()) errors.warning(name, quoted(name.text) + " makes a new state" + suggestion.text());
}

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
    } else {
      warn_if_misspelt(rule.state, tree, errors);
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

struct Script::Parts {
  WorldDraft world;  // only what gives the vocabulary, and the shared declarations
  ChartDraft chart;
  std::vector<CodeRule> added;
  std::vector<std::pair<Cell, CastKind>> cast;
  std::string fault;  // in finding the chart

  void add_state(const Cell& state, const char* kind) {
    added.push_back({{.state = state, .kind = {kind, state.place}}, true});
  }

  void add_hook(const Cell& state, const char* on, const Native& hook, std::size_t locals_size = 0) {
    if (!hook) return;
    added.push_back({{.state = state,
                      .on = {on, state.place},
                      .action = {{}, state.place},
                      .native_action = hook,
                      .is_hook = true,
                      .locals_size = static_cast<std::uint32_t>(locals_size)},
                     true});
  }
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
  const std::string wanted = parts_->chart.name.text;
  Suggestion suggestion{wanted};
  const ChartDraft* found = nullptr;
  for (const ChartDraft& chart : source.charts) {
    world.charts.push_back({.name = chart.name});
    suggestion.consider(chart.name.text);
    if (same_name(chart.name.text, wanted) || (wanted.empty() && source.charts.size() == 1)) found = &chart;
  }
  if (found != nullptr) {
    parts_->chart = {found->name, found->declarations, found->rules, parts_->chart.bindings};
  } else if (wanted.empty()) {
    parts_->chart.name.place = source.origin;
    parts_->fault = "this draft has " + counted(source.charts.size(), "chart") + "; give the Builder the name of one";
  } else {
    parts_->fault = "unknown chart " + quoted(wanted) + suggestion.text("; a chart is named after its sheet");
  }
}

Script::Script(const Script& other) : parts_(std::make_unique<Parts>(*other.parts_)) {}

Script& Script::operator=(const Script& other) {
  if (this != &other) *parts_ = *other.parts_;
  return *this;
}

Script::~Script() = default;

void Script::state(const Text& path, const char* kind) noexcept { parts_->add_state(cell_of(path), kind); }

void Script::state(const Text& path, const StateClass& hooks) noexcept {
  const Cell state = cell_of(path);
  const std::shared_ptr<const void> object = adopt(hooks.state, nullptr).object;
  parts_->add_state(state, "");
  parts_->add_hook(state, "enter", {object, hooks.enter}, hooks.locals_size);
  parts_->add_hook(state, "tick", {object, hooks.update});
  parts_->add_hook(state, "exit", {object, hooks.exit});
  parts_->add_hook(state, "any", {object, hooks.on_message});
}

void Script::state(const Text& path, const Text& enter, const Text& update, const Text& exit,
                   const Text& on_message) noexcept {
  const Cell state = cell_of(path);
  parts_->add_state(state, "");
  parts_->add_hook(state, "enter", enter.content().function);
  parts_->add_hook(state, "tick", update.content().function);
  parts_->add_hook(state, "exit", exit.content().function);
  parts_->add_hook(state, "any", on_message.content().function);
}

void Script::rule(const Text& state, const Text& on, const Text& when, const Text& action, const Text& to,
                  const Text& condition) noexcept {
  RuleDraft rule{cell_of(state),
                 {},
                 cell_of(on),
                 cell_of(when),
                 cell_of(condition),
                 cell_of(action),
                 cell_of(to),
                 when.content().function,
                 action.content().function};
  parts_->added.push_back({std::move(rule), false});
}

void Script::variable(const Text& name, const Text& type, const Text& start) noexcept {
  parts_->chart.declarations.variables.push_back({cell_of(name), cell_of(type), cell_of(start)});
}

void Script::constant(const Text& name, const Text& value) noexcept {
  parts_->chart.declarations.constants.push_back({cell_of(name), cell_of(value)});
}

void Script::event(const Text& name, Type type) noexcept {
  const Cell event = cell_of(name);
  parts_->world.events.push_back({event, {type_name(type), event.place}});
}

void Script::condition(const Text& name, const EventSet& events) noexcept {
  ConditionDraft& condition = parts_->world.conditions.emplace_back(ConditionDraft{cell_of(name)});
  for (const Event& event : events) condition.slots.push_back({event.name(), condition.name.place});
}

void Script::cast(const Text& name, bool is_group) noexcept {
  parts_->cast.emplace_back(cell_of(name), is_group ? CastKind::group : CastKind::agent);
}

void Script::bind(const Text& name, NativeType type, Orphan accessor, Native::Run load, Native::Run store) noexcept {
  const Native loader = adopt(accessor, load);
  parts_->chart.bindings.variables.push_back({cell_of(name), type, loader, {loader.object, store}});
}

void Script::call(const Text& name, std::initializer_list<NativeType> parameters, Orphan function,
                  Native::Run run) noexcept {
  parts_->chart.bindings.calls.push_back({cell_of(name), parameters, adopt(function, run)});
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
