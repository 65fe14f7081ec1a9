// Hashes, saves, restores and reloads a Machine.

#include <bit>
#include <optional>

#include "compiler/builder_spec.hpp"
#include "persist/extras_format.hpp"
#include "persist/mail_format.hpp"
#include "persist/migration.hpp"
#include "persist/run.hpp"
#include "runtime/machine_runtime.hpp"

namespace stance::detail {
namespace {

// Translates saved agent ids to present ones. The game chooses a machine's own id, and the placeholder ids of other
// agents follow the order of the agents table. Either may have changed since the save.
class Renumbering {
 public:
  Renumbering(AgentId self, const std::vector<std::string>& names, const MachineState& state)
      : before_(self), after_(state.id()) {
    for (const std::string& name : names) {
      const std::size_t place = state.program().world_names->agents.place(hash_name(name));
      placeholders_.push_back(place == NameTable<NameKind>::absent ? 0 : missing - static_cast<Word>(place));
    }
  }

  void apply(Word& id) const {
    if (id == 0) return;
    id = id == before_.number ? after_.number : missing - id < placeholders_.size() ? placeholders_[missing - id] : id;
  }

  void apply(const ChartSchema& schema, SavedAgent& saved, MachineState& state) const {
    for (Slot slot = 0; slot < saved.values.size(); ++slot) {
      if (schema.variables[slot].type == Type::agent) apply(saved.values[slot]);
    }
    const auto apply_to_message = [&](auto& message) {
      apply(message.sender.number);
      if (message.type == Type::agent) apply(message.value);
    };
    std::for_each(state.mail.letters.begin(), state.mail.letters.end(), apply_to_message);
    std::for_each(saved.kept.begin(), saved.kept.end(), apply_to_message);
  }

 private:
  AgentId before_;
  AgentId after_;
  std::vector<Word> placeholders_;
};

void read_letters(SaveReader& in, MachineState& state) {
  PayloadTypes types{state.options().payloads};
  MailFormat format{types};
  state.mail.event_table.add_spellings(in.names());
  for (std::uint32_t left = in.count(5); left > 0 && !in.failed(); --left) {
    const double due = in.time(0x1p1000);
    in.expect(state.mail.letters.empty() || state.mail.letters.back().due <= due, "letters are out of order");
    const IncomingMessage message = format.read(in);
    const std::uint32_t events = state.mail.event_table.number(message.events, sequence_key(message.events));
    MachineState::Letter letter{due, events, message.sender, message.type, message.value};
    if (message.payload != nullptr) letter = {due, events, message.sender, Type::unknown, 0, *message.payload};
    state.mail.letters.push_back(letter);
  }
  state.mail.postponed = in.index(state.mail.letters.size() + 1);
  state.mail.warned_of_rounds = in.flag();
  state.mail.is_used = state.mail.warned_of_rounds || !state.mail.event_table.spellings().empty() ||
                       state.mail.event_table.end() > 0 || state.mail.is_used;
}

// Fills `state` from the saved agent, and makes it the machine's state. Until then it holds only its mail.
void load_state(MachineRuntime& machine, void* owner, MachineState&& state, const Clock& clock, const SavedAgent& saved,
                const Migration& migration, Changes& changes) {
  std::vector<Slot> unset;
  state.clock = saved.clock;
  const Migration::Outcome outcome = migration.apply(saved, state.agent(owner), unset);
  note_changes(migration, outcome.must_move ? 1 : 0, changes);
  machine.replace_state(std::move(state), clock);
  if (outcome.needs_repair) machine.repair(owner, unset);
}

}  // namespace

Hasher MachineRun::hash_clock() {
  return Hasher{}.add(static_cast<std::uint64_t>(clock().tick)).add_time(clock().now).add_time(clock().rate);
}

std::uint64_t MachineRun::hash_mail(Hasher hasher) {
  const MachineState::Mail& mail = machine_.state.mail;
  hasher.add(mail.postponed);
  MailFormat format{payload_types_};
  for (const MachineState::Letter& letter : mail.letters)
    format.hash(mail.open(letter, true), hasher.add_time(letter.due));
  return hasher.value();
}

std::uint64_t MachineRun::hash() {
  MachineState& state = machine_.state;
  Hasher hasher = hash_clock()
                      .add(state.id().number)
                      .add(AgentReader{state.program(), clock(), payload_types_}.hash(state.agent(owner)));
  if (!state.shared.empty()) hasher.add(hash_shared(state.shared));
  return hash_mail(hasher);
}

std::vector<std::pair<std::string_view, std::uint64_t>> MachineRun::hash_parts() {
  return {{"(clock)", hash_clock().value()},
          {"(mail)", hash_mail({})},
          {"(shared variables)", hash_shared(machine_.state.shared)}};
}

std::uint64_t MachineCore::hash(void* owner) const {
  require_idle();
  return started() ? MachineRun{*BorrowedRuntime{*this}, owner}.hash() : 0;
}

Result<Save> MachineCore::save() const {
  require_idle();
  if (started()) return MachineRun{*BorrowedRuntime{*this}, nullptr}.save();
  return Result<Save>{
      std::vector{diagnose(Severity::error, {}, {}, "a Machine has nothing to save before it is started")}};
}

Result<Save> MachineRun::save() {
  Diagnostics errors;
  MachineState& state = machine_.state;
  ByteWriter out;
  if (machine_.status() == Status::absent || needs_format_2(state.program())) out.require_version(2);
  out.time(clock().now);
  out.fixed(std::bit_cast<Word>(clock().dt), sizeof(Word));
  out.number(state.id().number);
  out.names(state.program().world_names->agents.names());
  write_chart_schema(chart_schema_of(state.program()), out);
  AgentReader{state.program(), clock(), payload_types_}.write(state.agent(nullptr), out, errors);

  MailFormat format{payload_types_};
  out.names(state.mail.event_table.spellings());
  out.number(state.mail.letters.size());
  for (const MachineState::Letter& letter : state.mail.letters) {
    out.time(letter.due);
    format.write(state.mail.open(letter, true), out, errors);
  }
  out.number(state.mail.postponed);
  out.flag(state.mail.warned_of_rounds);
  if (out.version() > 1) write_shared(state.shared, out);
  return finish_save(SaveKind::machine, clock(), out, errors);
}

Result<Changes> MachineCore::restore(const OwnerAndChart& chart, const Save& save, MachineOptions&& options) {
  require_idle();
  Diagnostics errors;
  Clock clock = Clock::at_rate(options.rate);
  SaveReader in{save, SaveKind::machine, clock.rate, errors};
  MachineData data{MachineSetup::acquire(chart, options), options.id};
  const BorrowedRuntime runtime{*this, data.setup()};
  MachineState state;
  state.data = &data;
  state.add_storage(*runtime);
  clock.tick = save.tick();
  clock.now = in.time(0x1p999);
  clock.dt = std::bit_cast<float>(static_cast<Word>(in.fixed(sizeof(Word))));
  const AgentId self{in.word()};
  const Renumbering renumbering{self, in.names(), state};
  const ChartSchema schema = read_chart_schema(in);
  SavedAgent saved;
  PayloadTypes payload_types{state.options().payloads};
  if (!in.failed()) read_saved_agent(schema, clock, payload_types, in, saved);
  in.expect(saved.status != Status::absent || version_of(save) > 1, "its machine has not started");
  read_letters(in, state);
  Changes changes;
  if (version_of(save) > 1) read_shared(in, state.shared, changes);
  if (!same_name(schema.name, chart.program->name)) {
    in.refuse("this save is of the chart " + quoted(schema.name) + ", not of " + quoted(chart.program->name));
  }
  const std::optional<Migration> migration =
      in.failed() ? std::nullopt : std::optional{Migration{schema, *chart.program, Origin::save}};
  if (migration && migration->is_unrelated()) {
    in.refuse("this save is of another " + quoted(schema.name) + ": the two have no state or variable in common");
  }
  if (!in.finish()) return Result<Changes>{errors.sorted()};
  if (const std::optional<Diagnostic>& error = chart.program->code.machine_error)
    return Result<Changes>{std::vector{*error}};
  renumbering.apply(schema, saved, state);
  load_state(*runtime, chart.owner, std::move(state), clock, saved, *migration, changes);
  return Result<Changes>{std::move(changes)};
}

Result<Changes> MachineCore::reload(const OwnerAndChart& chart, Exits exits) {
  require_idle();
  require(started(), "a Machine cannot be reloaded before it is started");
  if (const std::optional<Diagnostic>& error = chart.program->code.machine_error)
    return Result<Changes>{std::vector{*error}};
  const ExactFloats exact;
  const BorrowedRuntime runtime{*this};
  const Migration migration{chart_schema_of(runtime->state.program()), *chart.program, Origin::reload};
  if (exits == Exits::run)
    runtime->exit_states(chart.owner, migration.lost_states(runtime->state.agent(chart.owner), *chart.program));
  MachineState old = runtime->state;
  MachineData data{MachineSetup::acquire(chart, old.options()), old.id()};
  MachineState state;
  state.data = &data;
  state.add_storage(*runtime);
  state.mail = old.mail;
  state.mail.is_used = state.mail.is_used || chart.program->has_exact_names;
  state.shared.keep_all(old.shared);
  if (chart.program->has_exact_names) state.mail.event_table.add_chart(*chart.program);
  PayloadTypes payload_types{old.options().payloads};
  AgentReader reader{old.program(), runtime->context().clock, payload_types};
  SavedAgent& saved = reader.read(old.agent(chart.owner));

  Renumbering{old.id(), old.program().world_names->agents.names(), state}.apply(migration.from, saved, state);

  const Clock clock = runtime->context().clock;
  Changes changes;
  note_shared_changes(old.shared, state.shared, changes);
  note_edits(old.program(), *chart.program, migration, clock, *runtime, changes);
  load_state(*runtime, chart.owner, std::move(state), clock, saved, migration, changes);
  return Result<Changes>{std::move(changes)};
}

Result<Changes> MachineCore::reload(void* owner, const Draft& draft, Exits exits) {
  require(started(), "a Machine cannot be reloaded before it is started");
  const BorrowedRuntime runtime{*this};
  const Agent agent = runtime->state.agent(owner);
  Compilation errors;
  if (agent.program->sheets == nullptr) {
    errors.error(tables_of(draft).origin, "the chart " + quoted(agent.program->name) +
                                              " was not built from a sheet; build it again, and reload that");
  }
  const std::shared_ptr<const Program> program = errors.failed() ? nullptr : recompile(*agent.program, draft, errors);
  if (program == nullptr) return Result<Changes>{errors.sorted()};
  Result<Changes> reloaded = reload({owner, agent.owner, program}, exits);
  if (!reloaded) return reloaded;
  Changes changes = std::move(reloaded).value();
  for (const Diagnostic& warning : errors.game_warnings) runtime->report_once(warning);
  return Result<Changes>{std::move(changes), errors.sorted()};
}

}  // namespace stance::detail
