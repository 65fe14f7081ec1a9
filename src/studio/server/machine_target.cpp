#include "studio/server/machine_target.hpp"

#include <algorithm>
#include <optional>

#include "base/exact_floats.hpp"
#include "compiler/builder_spec.hpp"
#include "compiler/expressions.hpp"
#include "compiler/world_program.hpp"
#include "debug/trace_recorder.hpp"
#include "runtime/machine_runtime.hpp"
#include "runtime/message_fields.hpp"
#include "runtime/values.hpp"

namespace stance::studio {

struct MachineTarget::Entry {
  Entry(const detail::DebugMachineData& machine, std::string its_name)
      : core(*machine.core), owner(machine.owner), name(std::move(its_name)), runtime(core) {}

  const detail::Program& program() const { return runtime->state.setup().program; }

  detail::Interpreter& interpreter() const {
    runtime->set_owner(owner);
    return runtime->interpreter;
  }

  detail::Word evaluate(const detail::Code& code, const detail::Expression& expression) const {
    const detail::ExactFloats exact;
    return interpreter().evaluate(code, expression);
  }

  detail::MachineCore& core;
  void* owner;
  std::string name;
  detail::BorrowedRuntime runtime;
};

namespace {

struct CompiledText {
  detail::Code code;
  detail::Expression expression;
};

// Looking at a machine must not change it, and a machine has no other agents to look at.
CompiledText compile_for_machine(const detail::Program& program, std::string_view text, detail::Type type,
                                 detail::Compilation& errors) {
  const detail::ExactFloats exact;
  CompiledText compiled;
  const detail::Cell cell{std::string{detail::trim(text)}};
  compiled.expression = compile_as(type, {program, compiled.code, errors}, cell, {});
  if (compiled.code.has_effect(detail::added_since(0, compiled.code.instructions), detail::Effect::draws) ||
      compiled.code.sees_others())
    errors.error(cell, "this may use only the machine's own variables and states, and no chance");
  return compiled;
}

Result<> refuse_for_machine(std::string message) {
  return Result<>{{detail::diagnose(Severity::error, {}, {}, std::move(message))}};
}

Result<> send_to_machine(const MachineTarget::Entry& machine, std::string_view event, std::string_view value) {
  detail::OwnedEvents events;
  Payload payload;
  {
    // This ends before the send, because the game's hooks run in the game's own floating-point mode.
    const detail::ExactFloats exact;
    detail::Compilation errors;
    detail::Code code;
    const detail::InputDraft draft{.event = {std::string{detail::trim(event)}},
                                   .value = {std::string{detail::trim(value)}}};
    const detail::InputCode input = compile_input({machine.program(), code, errors}, draft);
    if (errors.failed() || input.mail == detail::missing) return Result<>{errors.sorted()};
    if (code.sees_others()) return refuse_for_machine("a machine cannot look at other agents");
    const detail::MailTemplate& mail = code.mail_templates[input.mail];
    const detail::command::Post post = machine.interpreter().evaluate_mail(code, input.value, mail);
    events.assign(mail.events.events());
    payload = mail.field_tags.empty() ? to_payload(mail.type, post.value) : fields_payload(mail, post.arguments);
  }
  machine.core.send(machine.owner, events.events(), {.with = payload});
  return {};
}

}  // namespace

MachineTarget::MachineTarget(std::span<const DebugMachine> machines, KnownMachines& known) {
  decltype(known.ids) present;
  std::map<std::string_view, int> namesakes;
  for (const DebugMachine& listed : machines) {
    const detail::DebugMachineData& machine = detail::data_of(listed);
    if (!machine.core->started() || machine.core->status() == Status::absent) continue;
    std::string name = machine.name;
    while (present.contains(name)) name = machine.name + '#' + std::to_string(1 + ++namesakes[machine.name]);
    const auto found = known.ids.find(name);
    const std::uint32_t id = present[name] = found != known.ids.end() ? found->second : known.next_id++;
    machines_[id] = std::make_shared<Entry>(machine, name);
    if (first_ == 0) first_ = id;
  }
  known.ids = std::move(present);
}

MachineTarget::Entry* MachineTarget::entry(std::uint32_t id) const {
  const auto found = machines_.find(id);
  return found == machines_.end() ? nullptr : found->second.get();
}

std::int64_t MachineTarget::tick() const { return first_ == 0 ? 0 : entry(first_)->runtime->context().clock.tick; }
double MachineTarget::rate() const {
  return first_ == 0 ? MachineOptions{}.rate : entry(first_)->runtime->context().clock.rate;
}

std::vector<std::shared_ptr<const void>> MachineTarget::charts() const {
  std::vector<std::shared_ptr<const void>> sources;
  for (const auto& [id, machine] : machines_) sources.push_back(machine->program().source);
  std::ranges::sort(sources);
  sources.erase(std::unique(sources.begin(), sources.end()), sources.end());
  return sources;
}

detail::Range MachineTarget::ids() const {
  if (machines_.empty()) return {};
  return {machines_.begin()->first, machines_.rbegin()->first - machines_.begin()->first + 1};
}

detail::Agent MachineTarget::agent(std::uint32_t id) const {
  const Entry* machine = entry(id);
  return machine == nullptr ? detail::Agent{} : machine->runtime->state.agent(machine->owner);
}

std::string MachineTarget::name(std::uint32_t id) const {
  return entry(id) == nullptr ? "a machine that is gone" : entry(id)->name;
}

std::uint32_t MachineTarget::find(std::string_view name) const {
  for (const auto& [id, machine] : machines_) {
    if (detail::same_name(machine->name, name)) return id;
  }
  return 0;
}

std::string MachineTarget::name_of_value(AgentId agent) const {
  return agent ? '#' + std::to_string(agent.number) : "none";
}

const detail::SharedVariables* MachineTarget::shared(std::uint32_t id) const {
  return entry(id) == nullptr ? nullptr : &entry(id)->runtime->state.shared;
}

std::size_t MachineTarget::sample(const std::function<bool(const detail::Program&)>& wants, std::size_t most,
                                  const std::function<void(std::uint32_t, const detail::Agent&)>& visit) const {
  std::size_t total = 0;
  for (const auto& [id, machine] : machines_) {
    if (wants(machine->program()) && ++total <= most) visit(id, agent(id));
  }
  return total;
}

Result<> MachineTarget::send(std::string_view to, std::string_view event, std::string_view value) {
  if (const Entry* machine = entry(find(to))) return send_to_machine(*machine, event, value);
  if (!detail::same_name(to, "all")) return refuse_for_machine("no machine is called " + detail::quoted(to));
  Result<> result;
  for (const auto& [id, machine] : machines_) {
    if (result) result = send_to_machine(*machine, event, value);
  }
  return result;
}

// Each machine has shared variables of its own, so one of those is set in every machine that has it.
Result<> MachineTarget::set(std::uint32_t agent, std::string_view variable, std::string_view value) {
  bool is_set = false;
  for (const auto& [id, machine] : machines_) {
    const detail::Program& program = machine->program();
    const detail::Symbol* symbol = program.symbols.find(variable);
    using Kind = detail::Symbol::Kind;
    if (symbol == nullptr || (agent == 0 ? symbol->kind != Kind::shared : id != agent)) continue;
    if (symbol->kind != Kind::variable && symbol->kind != Kind::shared) continue;
    detail::Compilation errors;
    const auto [code, expression] = compile_for_machine(program, value, symbol->type, errors);
    if (errors.failed()) return Result<>{errors.sorted()};
    is_set = machine->core.set(machine->owner, variable,
                               to_value(symbol->type, machine->evaluate(code, expression), program, code));
  }
  return is_set ? Result<>{} : refuse_for_machine(detail::quoted(variable) + " is no variable that can be set");
}

// Every chart is tried first, so that sheets with an error change no machine.
Result<Changes> MachineTarget::reload(const Draft& draft) {
  detail::Compilation errors;
  std::set<const detail::Program*> tried;
  for (const auto& [id, machine] : machines_) {
    const detail::Program& program = machine->program();
    if (has_sheet_of(draft, program) && tried.insert(&program).second) recompile(program, draft, errors);
  }
  if (errors.failed()) return Result<Changes>{errors.sorted()};
  Changes all;
  for (const auto& [id, machine] : machines_) {
    if (!has_sheet_of(draft, machine->program())) continue;
    Result<Changes> changed = machine->core.reload(machine->owner, draft, Exits::skip);
    if (!changed) return changed;
    for (const std::string& line : changed->lines) {
      if (std::ranges::find(all.lines, line) == all.lines.end()) all.lines.push_back(line);
    }
  }
  return Result<Changes>{std::move(all), errors.sorted()};
}

// Each machine whose chart has the condition's names works it out for itself.
Result<Target::Condition> MachineTarget::compile(std::string_view condition) {
  std::map<const detail::ChartDraft*, std::shared_ptr<CompiledText>> by_chart;
  std::vector<Diagnostic> first_errors{detail::diagnose(Severity::error, {}, {}, "the game has no machine")};
  for (const auto& [id, machine] : machines_) {
    detail::Compilation errors;
    if (by_chart.contains(machine->program().source.get())) continue;
    CompiledText compiled = compile_for_machine(machine->program(), condition, detail::Type::boolean, errors);
    if (!errors.failed())
      by_chart[machine->program().source.get()] = std::make_shared<CompiledText>(std::move(compiled));
    if (id == first_) first_errors = errors.sorted();
  }
  if (by_chart.empty()) return Result<Condition>{first_errors};
  return Result<Condition>{[by_chart](Target& target) -> std::uint32_t {
    for (const auto& [id, machine] : static_cast<MachineTarget&>(target).machines_) {
      const auto found = by_chart.find(machine->program().source.get());
      if (found != by_chart.end() && machine->evaluate(found->second->code, found->second->expression) != 0) return id;
    }
    return 0;
  }};
}

bool MachineTarget::has_listener(std::uint32_t machine, const detail::TraceListener& listener) const {
  return std::ranges::count(entry(machine)->runtime->context().observers.tracers(), &listener) > 0;
}

void MachineTarget::add_listener(std::uint32_t machine, std::shared_ptr<detail::TraceListener> listener) {
  detail::ExecutionContext& context = entry(machine)->runtime->context();
  context.observers.add(std::move(listener), context);
}

std::vector<std::uint32_t> MachineTarget::hosts() const {
  std::vector<std::uint32_t> ids;
  if (first_ != 0) ids.push_back(first_);
  for (const auto& [id, machine] : machines_) {
    if (id != first_) ids.push_back(id);
  }
  return ids;
}

std::shared_ptr<detail::TraceListener> MachineTarget::make_recorder(std::uint32_t machine,
                                                                    std::shared_ptr<detail::TraceLog> trace) const {
  return std::make_shared<detail::TraceRecorder>(std::move(trace), name(machine), machine);
}

}  // namespace stance::studio
