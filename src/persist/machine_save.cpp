// Hashing, saving, restoring and reloading a Machine.

#include <bit>
#include <tuple>

#include "compiler/builder_spec.hpp"
#include "persist/changes.hpp"
#include "persist/mail_format.hpp"
#include "runtime/machine_runtime.hpp"

namespace stance::detail {
namespace {

// A machine's own id is the game's choice, and the ids that stand in for others follow the order of the agents table.
// Either may differ from the time of saving.
class Renumbering {
 public:
  Renumbering(AgentId self, const std::vector<std::string>& cast, const Life& life)
      : before_(self), after_(life.options().id) {
    for (const std::string& name : cast) {
      const std::size_t place = life.program().vocabulary->cast.place(hash_name(name));
      stand_ins_.push_back(place == NameTable<CastKind>::absent ? 0 : missing - static_cast<Word>(place));
    }
  }

  void apply(Word& id) const {
    if (id == 0) return;
    id = id == before_.number ? after_.number : missing - id < stand_ins_.size() ? stand_ins_[missing - id] : id;
  }

  void apply(const Outline& outline, Portrait& portrait, Life& life) const {
    for (Slot slot = 0; slot < portrait.values.size(); ++slot) {
      if (outline.variables[slot].type == Type::agent) apply(portrait.values[slot]);
    }
    for (Life::Letter& letter : life.letters) {
      apply(letter.sender.number);
      if (letter.type == Type::agent) apply(letter.value);
    }
  }

 private:
  AgentId before_;
  AgentId after_;
  std::vector<Word> stand_ins_;
};

void read_letters(SaveReader& in, Life& life) {
  MailFormat format{life.options().payloads};
  SavedMessage message;
  life.signals.learn_spellings(in.names());
  for (std::uint32_t left = in.count(5); left > 0 && !in.failed(); --left) {
    const double due = in.time(0x1p1000);
    in.expect(life.letters.empty() || life.letters.back().due <= due, "letters are out of order");
    format.read(in, message);
    Life::Letter letter{due, life.signals.number(message.events, sequence_key(message.events)), message.sender};
    if (message.type == Type::object) {
      letter.payload = message.payload;
    } else {
      std::tie(letter.type, letter.value) = std::tie(message.type, message.value);
    }
    life.letters.push_back(letter);
  }
  life.postponed = in.index(life.letters.size() + 1);
  life.warned_of_rounds = in.flag();
}

// The life is blank but for its mail.
void move_in(MachineRuntime& solo, void* owner, Life&& life, const Clock& clock, const Portrait& portrait,
             const Migration& migration, Changes& changes) {
  std::vector<Slot> fresh;
  const Migration::Outcome outcome = migration.apply(portrait, life.agent(owner), clock.now, fresh);
  note_changes(migration, outcome.must_move ? 1 : 0, changes);
  solo.take_up(std::move(life), clock);
  if (outcome.needs_mending) solo.mend(owner, fresh);
}

}  // namespace

std::uint64_t MachineCore::hash(void* owner) const {
  require_idle();
  if (!started()) return 0;
  Life& life = runtime_->life();
  const Clock& clock = runtime_->clock();
  Portraitist portraitist{life.program()};
  portraitist.take(life.agent(owner));
  Digest digest;
  digest.add(static_cast<std::uint64_t>(clock.tick))
      .add_time(clock.now)
      .add_time(clock.rate)
      .add(life.options().id.number);
  digest.add(portraitist.hash()).add(life.postponed);
  MailFormat format{life.options().payloads};
  for (const Life::Letter& letter : life.letters) format.digest(life.contents(letter), digest.add_time(letter.due));
  return digest.value();
}

Result<Save> MachineCore::save() const {
  require_idle();
  Diagnostics errors;
  if (!started()) {
    errors.error(Place{}, "a Machine has nothing to save before it is started");
    return Result<Save>{errors.sorted()};
  }
  Life& life = runtime_->life();
  ByteWriter out;
  out.time(runtime_->clock().now);
  out.fixed(std::bit_cast<Word>(runtime_->clock().dt), sizeof(Word));
  out.number(life.options().id.number);
  out.names(life.program().vocabulary->cast.names());
  Portraitist portraitist{life.program()};
  write_outline(portraitist.outline(), out);
  portraitist.take(life.agent(nullptr));
  portraitist.write(out, errors);

  MailFormat format{life.options().payloads};
  out.names(life.signals.spellings());
  out.number(life.letters.size());
  for (const Life::Letter& letter : life.letters) {
    out.time(letter.due);
    format.write(life.contents(letter), out, errors);
  }
  out.number(life.postponed);
  out.number(life.warned_of_rounds ? 1 : 0);
  if (errors.failed()) return Result<Save>{errors.sorted()};
  return Result<Save>{seal(SaveKind::machine, runtime_->clock(), out.bytes())};
}

Result<Changes> MachineCore::restore(const OwnerAndChart& part, const Save& save, MachineOptions&& options) {
  require_idle();
  Diagnostics errors;
  Clock clock = Clock::at_rate(options.rate);
  SaveReader in{save, SaveKind::machine, clock.rate, errors};
  Life life = solo().blank_life(part, std::move(options));
  clock.tick = save.tick();
  clock.now = in.time(0x1p999);
  clock.dt = std::bit_cast<float>(static_cast<Word>(in.fixed(sizeof(Word))));
  const AgentId self{in.word()};
  const Renumbering renumbering{self, in.names(), life};
  const Outline outline = read_outline(in);
  Portrait portrait;
  if (!in.failed()) read_portrait(outline, clock.now, in, portrait);
  in.expect(portrait.status != Status::absent, "its machine has not started");
  read_letters(in, life);
  if (!same_name(outline.name, part.program->name)) {
    in.refuse("this save is of the chart " + quoted(outline.name) + ", not of " + quoted(part.program->name));
  }
  const std::optional<Migration> migration =
      in.failed() ? std::nullopt : std::optional{Migration{outline, *part.program, Origin::save}};
  if (migration && migration->matching().is_stranger()) {
    in.refuse("this save is of another " + quoted(outline.name) + ": the two have no state or variable in common");
  }
  if (!in.finish()) return Result<Changes>{errors.sorted()};

  Changes changes;
  renumbering.apply(outline, portrait, life);
  move_in(*runtime_, part.owner, std::move(life), clock, portrait, *migration, changes);
  return Result<Changes>{std::move(changes)};
}

Result<Changes> MachineCore::reload(const OwnerAndChart& part) {
  require_idle();
  require(started(), "a Machine cannot be reloaded before it is started");
  const ExactFloats exact;
  Life old = runtime_->life();
  Life life = runtime_->blank_life(part, MachineOptions{old.options()});
  std::tie(life.signals, life.letters, life.postponed, life.warned_of_rounds) =
      std::tie(old.signals, old.letters, old.postponed, old.warned_of_rounds);
  if (part.program->is_statechart) life.signals.learn(*part.program);
  Portraitist portraitist{old.program()};
  Portrait& portrait = portraitist.take(old.agent(part.owner));
  Renumbering{old.options().id, old.program().vocabulary->cast.names(), life}.apply(portraitist.outline(), portrait,
                                                                                    life);

  const Migration migration{portraitist.outline(), *part.program, Origin::reload};
  const Clock clock = runtime_->clock();
  Changes changes;
  note_edits(old.program(), *part.program, migration, clock, *runtime_, changes);
  move_in(*runtime_, part.owner, std::move(life), clock, portrait, migration, changes);
  return Result<Changes>{std::move(changes)};
}

Result<Changes> MachineCore::reload(void* owner, const Draft& draft) {
  require(started(), "a Machine cannot be reloaded before it is started");
  const Agent agent = runtime_->agent(owner);
  Compilation errors;
  if (!agent.program->recipe->uses_sheet) {
    errors.error(tables_of(draft).origin, "the chart " + quoted(agent.program->name) +
                                              " was not built from a sheet; build it again, and reload that");
  }
  const std::shared_ptr<const Program> program =
      errors.failed() ? nullptr : recompile(*agent.program, tables_of(draft), errors);
  if (program == nullptr) return Result<Changes>{errors.sorted()};
  return Result<Changes>{reload({owner, agent.owner, program}).value(), errors.sorted()};
}

}  // namespace stance::detail
