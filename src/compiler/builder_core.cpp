// Gathers what a Builder is told into a builder_spec.
#include "stance/detail/builder_core.hpp"

#include <optional>
#include <utility>

#include "compiler/builder_spec.hpp"
#include "compiler/builder_text.hpp"

namespace stance::detail {

namespace {

Cell cell_of(const Text& text) { return text.content().cell; }

std::string type_name(Type type) {
  return type == Type::real      ? "float"
         : type == Type::boolean ? "bool"
         : type == Type::agent   ? "agent"
         : type == Type::integer ? "int"
                                 : "text";
}

}  // namespace

struct BuilderCore::Parts : BuilderSpec {
  std::optional<Draft> sheets;

  void add_state(const Cell& state, const char* kind) {
    rules.push_back({{.state = state, .kind = {kind, state.place}}, true});
  }

  void add_hook(const Cell& state, const char* on, const Native& hook, Describe locals = nullptr) {
    if (!hook) return;
    rules.push_back({{.state = state,
                      .on = {on, state.place},
                      .action = {{}, state.place},
                      .native_action = hook,
                      .is_hook = true,
                      .locals = locals},
                     true});
  }
};

BuilderCore::BuilderCore(const Text& name, const void* owner_type) : parts_(std::make_unique<Parts>()) {
  parts_->name = cell_of(name);
  parts_->bindings = {.owner_type = owner_type, .calls_must_be_bound = true};
}

BuilderCore::BuilderCore(const Draft& draft, const Text& name, const void* owner_type) : BuilderCore(name, owner_type) {
  parts_->sheets = draft;
  parts_->uses_sheet = true;
}

BuilderCore::BuilderCore(const BuilderCore& other) : parts_(std::make_unique<Parts>(*other.parts_)) {}

BuilderCore& BuilderCore::operator=(const BuilderCore& other) {
  if (this != &other) *parts_ = *other.parts_;
  return *this;
}

BuilderCore::~BuilderCore() = default;

void BuilderCore::state(const Text& path, const char* kind) noexcept { parts_->add_state(cell_of(path), kind); }

void BuilderCore::state(const Text& path, const StateClass& hooks) noexcept {
  const Cell state = cell_of(path);
  const std::shared_ptr<const void> object = adopt(hooks.state, nullptr).object;
  parts_->add_state(state, "");
  parts_->add_hook(state, "enter", {object, hooks.enter}, hooks.locals);
  parts_->add_hook(state, "tick", {object, hooks.update});
  parts_->add_hook(state, "exit", {object, hooks.exit});
  parts_->add_hook(state, "any", {object, hooks.on_message});
}

void BuilderCore::state(const Text& path, const Text& enter, const Text& update, const Text& exit,
                        const Text& on_message) noexcept {
  const Cell state = cell_of(path);
  parts_->add_state(state, "");
  parts_->add_hook(state, "enter", enter.content().function);
  parts_->add_hook(state, "tick", update.content().function);
  parts_->add_hook(state, "exit", exit.content().function);
  parts_->add_hook(state, "any", on_message.content().function);
}

void BuilderCore::rule(const Text& state, const Text& on, const Text& when, const Text& action, const Text& to,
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
  parts_->rules.push_back({std::move(rule), false});
}

void BuilderCore::variable(const Text& name, const Text& type, const Text& start) noexcept {
  parts_->declarations.variables.push_back({cell_of(name), cell_of(type), cell_of(start)});
}

void BuilderCore::constant(const Text& name, const Text& value) noexcept {
  parts_->declarations.constants.push_back({cell_of(name), cell_of(value)});
}

void BuilderCore::event(const Text& name, Type type) noexcept {
  const Cell event = cell_of(name);
  parts_->events.push_back({event, {type_name(type), event.place}});
}

void BuilderCore::condition(const Text& name, const EventSet& events) noexcept {
  ConditionDraft& condition = parts_->conditions.emplace_back(ConditionDraft{cell_of(name)});
  for (const Event& event : events) condition.slots.push_back({event.name(), condition.name.place});
}

void BuilderCore::agent_or_group(const Text& name, bool is_group) noexcept {
  parts_->agents.emplace_back(cell_of(name), is_group ? NameKind::group : NameKind::agent);
}

void BuilderCore::bind(const Text& name, NativeType type, ErasedObject accessor, Native::Run load,
                       Native::Run store) noexcept {
  const Native loader = adopt(accessor, load);
  parts_->bindings.variables.push_back({cell_of(name), type, loader, {loader.object, store}});
}

void BuilderCore::call(const Text& name, std::initializer_list<NativeType> parameters, ErasedObject function,
                       Native::Run run) noexcept {
  parts_->bindings.calls.push_back({cell_of(name), parameters, adopt(function, run)});
}

std::shared_ptr<const Program> BuilderCore::build(std::vector<Diagnostic>& diagnostics) const {
  Compilation errors;
  const WorldDraft none;
  std::shared_ptr<const Program> program = compile_builder_spec(
      std::make_shared<BuilderSpec>(*parts_), parts_->sheets ? tables_of(*parts_->sheets) : none, errors);
  diagnostics = errors.sorted();
  return program;
}

}  // namespace stance::detail
