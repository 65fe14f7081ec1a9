// The part of a Builder that is no template. It writes C++ values as cells, and gathers them into a BuilderSpec.
#include "stance/detail/builder_core.hpp"

#include <array>
#include <charconv>
#include <optional>
#include <utility>

#include "compiler/builder_spec.hpp"
#include "compiler/compile.hpp"

namespace stance::detail {

/// A cell that was written in C++ holds either text or a function.
struct Text::Content {
  Cell cell{};
  Native function{};
};

namespace {

Native make_native(ErasedObject erased, Native::Run run) { return {{erased.object, erased.destroy}, run}; }

Cell cell_at(std::string_view text, Line line) {
  return {std::string{trim(text)}, {std::make_shared<std::string>(line.file), line.number}};
}

std::string float_literal(double number) {
  std::array<char, 32> digits{};
  const std::string text{digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
  return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

Cell cell_of(const Text& text) { return text.content().cell; }

}  // namespace

// NOLINTBEGIN(bugprone-unhandled-exception-at-new): running out of memory while building a chart ends the program.
Text::Text(std::string_view text, Line line) noexcept : content_(new Content{cell_at(text, line)}) {}
Text::Text(ErasedObject function, Native::Run run, Line line) noexcept
    : content_(new Content{cell_at({}, line), make_native(function, run)}) {}
Text::Text(const Text& other) noexcept : content_(new Content{other.content()}) {}
// NOLINTEND(bugprone-unhandled-exception-at-new)

Text::Text(const char* text, Line line) noexcept : Text(std::string_view{text}, line) {}
Text::Text(const std::string& text, Line line) noexcept : Text(std::string_view{text}, line) {}
Text::Text(double number, Line line) noexcept : Text(float_literal(number), line) {}
Text::Text(const Name& name, Line line) noexcept : Text(name.name(), line) {}
Text::Text(const EventSet& events, Line line) noexcept : Text(to_text({events.begin(), events.end()}), line) {}
Text::Text(std::initializer_list<Event> events, Line line) noexcept : Text(to_text(events), line) {}

Text& Text::operator=(const Text& other) noexcept {
  Text copy{other};
  std::swap(content_, copy.content_);
  return *this;
}

Text::~Text() { delete content_; }

Text::Content Text::content() const { return content_ == nullptr ? Content{} : *content_; }

struct BuilderCore::Parts : BuilderSpec {
  std::shared_ptr<const WorldDraft> sheets;

  void add_use(const Cell& state, const std::string& chart, const std::string& with) {
    rules.push_back({{.state = state, .kind = {"use " + chart + (with.empty() ? "" : " with " + with), state.place}},
                     BuilderRule::Kind::use});
  }

  // Declares a state. `hooks` are its enter, update, exit and on_message, and each one that is there becomes a rule.
  void add_state(const Cell& state, const char* kind, const std::array<Native, 4>& hooks = {},
                 Describe locals = nullptr) {
    constexpr std::array triggers{"enter", "tick", "exit", "any"};
    rules.push_back({{.state = state, .kind = {kind, state.place}}, BuilderRule::Kind::state});
    for (std::size_t index = 0; index < hooks.size(); ++index) {
      if (!hooks[index]) continue;
      RuleDraft rule{.state = state, .on = {triggers[index], state.place}, .action = {{}, state.place}};
      rule.native_action = hooks[index];
      rule.is_hook = true;
      rule.locals = index == 0 ? locals : nullptr;
      rules.push_back({std::move(rule), BuilderRule::Kind::state});
    }
  }
};

BuilderCore::BuilderCore(const Text& name, TypeId owner_type) : parts_(std::make_unique<Parts>()) {
  parts_->name = cell_of(name);
  parts_->bindings = {.owner_type = owner_type, .calls_must_be_bound = true};
}

BuilderCore::BuilderCore(const Draft& draft, const Text& name, TypeId owner_type) : BuilderCore(name, owner_type) {
  parts_->sheets = shared_tables_of(draft);
  parts_->uses_sheet = true;
}

BuilderCore::BuilderCore(const BuilderCore& other) : parts_(std::make_unique<Parts>(*other.parts_)) {}

BuilderCore& BuilderCore::operator=(const BuilderCore& other) {
  if (this != &other) *parts_ = *other.parts_;
  return *this;
}

BuilderCore::~BuilderCore() = default;

void BuilderCore::named(const Text& name) noexcept { parts_->own_name = cell_of(name); }

void BuilderCore::state(const Text& path, const char* kind) noexcept { parts_->add_state(cell_of(path), kind); }

void BuilderCore::state(const Text& path, const StateClass& hooks) noexcept {
  const std::shared_ptr<const void> object = make_native(hooks.state, nullptr).object;
  parts_->classes.push_back(hooks.type);
  parts_->add_state(cell_of(path), "",
                    {{{object, hooks.enter}, {object, hooks.update}, {object, hooks.exit}, {object, hooks.on_message}}},
                    hooks.locals);
}

void BuilderCore::state(const Text& path, const Text& enter, const Text& update, const Text& exit,
                        const Text& on_message) noexcept {
  parts_->add_state(
      cell_of(path), "",
      {enter.content().function, update.content().function, exit.content().function, on_message.content().function});
}

void BuilderCore::rule(const Text& state, const Text& on, const Text& when, const Text& action, const Text& to,
                       const Text& condition) noexcept {
  RuleDraft rule{cell_of(state), {}, cell_of(on), cell_of(when), cell_of(condition), cell_of(action), cell_of(to)};
  rule.native_guard = when.content().function;
  rule.native_action = action.content().function;
  parts_->rules.push_back({std::move(rule), BuilderRule::Kind::rule});
}

void BuilderCore::variable(const Text& name, const Text& type, const Text& start) noexcept {
  parts_->declarations.variables.push_back({cell_of(name), cell_of(type), cell_of(start)});
}

void BuilderCore::constant(const Text& name, const Text& value) noexcept {
  parts_->declarations.constants.push_back({cell_of(name), cell_of(value)});
}

void BuilderCore::event(const Text& name, Type type) noexcept {
  const Cell event = cell_of(name);
  const std::size_t index = static_cast<std::size_t>(type) - static_cast<std::size_t>(Type::integer);
  const std::string name_of_type{index < basic_type_names.size() ? basic_type_names[index] : "text"};
  parts_->events.push_back({event, {name_of_type, event.place}});
}

void BuilderCore::event(const Text& name, const StructLayout& layout) noexcept {
  const Cell event = cell_of(name);
  std::string fields;
  for (const Field& field : layout.fields) {
    const std::size_t index = static_cast<std::size_t>(field.chart_type()) - static_cast<std::size_t>(Type::integer);
    fields.append(fields.empty() ? "" : ", ").append(field.name).append(": ").append(basic_type_names[index]);
  }
  parts_->events.push_back({event, {fields, event.place}});
}

void BuilderCore::condition(const Text& name, const EventSet& events) noexcept {
  ConditionDraft& condition = parts_->conditions.emplace_back(ConditionDraft{cell_of(name)});
  for (const Event& event : events) condition.slots.push_back({event.name(), condition.name.place});
}

void BuilderCore::agent_or_group(const Text& name, bool is_group) noexcept {
  parts_->agents.emplace_back(cell_of(name), is_group ? NameKind::group : NameKind::agent);
}

void BuilderCore::bind(const Text& name, NativeType type, ErasedObject accessor, Native::Run load, Native::Run store,
                       std::ptrdiff_t offset) noexcept {
  const Native loader = make_native(accessor, load);
  parts_->bindings.variables.push_back({cell_of(name), type, loader, {loader.object, store}, offset});
}

void BuilderCore::call(const Text& name, std::initializer_list<NativeType> parameters, ErasedObject function,
                       Native::Run run) noexcept {
  parts_->bindings.calls.push_back({cell_of(name), parameters, make_native(function, run)});
}

void BuilderCore::function(const Text& name, std::initializer_list<NativeType> parameters, NativeType result,
                           ErasedObject function, Native::Run run) noexcept {
  parts_->bindings.functions.push_back({cell_of(name), parameters, make_native(function, run), result});
}

void BuilderCore::use(const Text& state, const Text& chart, const Text& with) noexcept {
  parts_->add_use(cell_of(state), cell_of(chart).text, cell_of(with).text);
}

void BuilderCore::use(const Text& state, const BuilderCore& other, const Text& with, Upcast upcast) noexcept {
  parts_->add_use(cell_of(state), add_used_spec(*other.parts_, other.parts_->sheets.get(), upcast, *parts_),
                  cell_of(with).text);
  if (parts_->sheets == nullptr) parts_->sheets = other.parts_->sheets;
}

void BuilderCore::use(const Text& state, const Program& other, const Text& with, Upcast upcast) noexcept {
  parts_->add_use(cell_of(state), add_used_spec(*other.builder_spec, other.sheets.get(), upcast, *parts_),
                  cell_of(with).text);
  if (parts_->sheets == nullptr) parts_->sheets = other.sheets;
}

std::shared_ptr<const Program> BuilderCore::build(std::vector<Diagnostic>& diagnostics) const {
  Compilation errors;

  std::shared_ptr<const Program> program =
      compile_builder_spec(std::make_shared<BuilderSpec>(*parts_), parts_->sheets, errors);
  diagnostics = errors.sorted();
  return program;
}

}  // namespace stance::detail
