// What the replay of a world and that of a machine each do with the entries of a recording.
#include "stance/replay.hpp"

#include "persist/replay_reader.hpp"
#include "world/loading.hpp"
#include "world/population.hpp"

namespace stance {

namespace detail {
namespace {

class WorldReplay final : private WorldRun, public ReplayReader {
 public:
  WorldReplay(World& world, const Save& recording, std::vector<Role> roles)
      : WorldRun(runtime_of(world)),
        ReplayReader(*this, recording, SaveKind::recording, world.rate()),
        public_world_(world),
        runtime_(runtime_of(world)),
        roles_(std::move(roles)) {
    if (version_of(recording) == 1) runtime_.group_keeper = keeps_groups_ = std::make_shared<bool>();
  }

 private:
  bool accepts(EntryKind kind) const override {
    return kind <= EntryKind::restore || kind == EntryKind::remove_with_exits ||
           (kind >= EntryKind::set_shared && kind <= EntryKind::insert);
  }
  Result<Changes> restore(const Save& save) override { return public_world_.restore(save, roles_); }
  void submit(const Command& command) override { runtime_.submit(command); }
  void write(AgentId id, const SlotInfo& variable, Word value) override {
    write_variable(runtime_, id, variable.slot, value);
  }

  void spawn(std::string_view name) override {
    SaveReader& in = reader();
    const std::string_view chart = in.name();
    const std::uint32_t earlier_of_name = in.word();
    const SpawnOptions options = read_spawn_options(in);
    const AgentStore& agents = runtime_.agents;
    std::size_t crowd = missing;
    for (std::size_t count = 0; count <= earlier_of_name && agents.find_crowd(chart, count) != missing; ++count)
      crowd = agents.find_crowd(chart, count);
    const OwnerFor* owner_for = crowd == missing ? nullptr : find_owner_for(roles_, agents, crowd);
    if (crowd == missing || (agents.crowds[crowd].program().has_owner && owner_for == nullptr)) {
      in.refuse("the recording spawns an agent of the chart " + quoted(chart) + "; give the Replay a Role for it");
    }
    if (in.failed()) return;
    const std::shared_ptr<const Program> program = agents.crowds[crowd].shared_program();
    AnyOwner owner = owner_for != nullptr ? (*owner_for)({agents.directory.last_id() + 1}) : AnyOwner{};
    for (std::uint32_t left = in.count(2); left > 0; --left) {
      const SlotInfo* variable = program->find_variable(in.name());
      const Word word = in.word();
      if (variable != nullptr && variable->setter) variable->setter({.word = word}, owner.get());
    }
    const command::SpawnArguments arguments{program, owner, name, options};
    AgentId id;
    submit({{}, command::Spawn{&arguments, &id}});
  }

  void extract() override {
    std::vector<AgentId> ids(reader().count());
    for (AgentId& id : ids) id.number = reader().word();
    if (!reader().failed()) refuse_if_failed(public_world_.extract(ids));
  }

  void insert() override {
    const Result<Save> save = Save::from_bytes(std::string{reader().blob()});
    refuse_if_failed(save);
    if (save) refuse_if_failed(public_world_.insert(save.value(), roles_));
  }

  template <class T>
  void refuse_if_failed(const Result<T>& result) {
    if (!result) reader().refuse(result.diagnostics().front().message);
  }

  World& public_world_;
  WorldRuntime& runtime_;
  std::vector<Role> roles_;
  std::shared_ptr<bool> keeps_groups_;
};

class MachineReplay final : private MachineRun, public ReplayReader {
 public:
  MachineReplay(MachineCore& machine, OwnerAndChart chart, const Save& recording, MachineOptions options)
      : MachineRun(
            BorrowedRuntime { machine } -> keep(), chart.owner, options.payloads),
        ReplayReader(*this, recording, SaveKind::machine_recording, options.rate),
        core_(machine),
        chart_(std::move(chart)),
        options_(std::move(options)) {}

 private:
  bool accepts(EntryKind kind) const override {
    return kind == EntryKind::step || kind == EntryKind::restore ||
           (kind >= EntryKind::send && kind <= EntryKind::set) ||
           (kind >= EntryKind::remove_with_exits && kind <= EntryKind::back) || kind == EntryKind::freeze ||
           kind == EntryKind::set_timescale;
  }
  Result<Changes> restore(const Save& save) override { return core_.restore(chart_, save, MachineOptions{options_}); }
  void submit(const Command& command) override {
    BorrowedRuntime { core_ } -> submit(command, owner);
  }
  void write(AgentId id, const SlotInfo& variable, Word value) override { agent(id).set(variable, value); }

  MachineCore& core_;
  OwnerAndChart chart_;
  MachineOptions options_;
};

}  // namespace
}  // namespace detail

Result<Replay> Replay::begin(std::unique_ptr<detail::ReplayReader> reader) {
  if (std::vector<Diagnostic> errors = reader->begin(); !errors.empty()) return Result<Replay>{std::move(errors)};
  return Result<Replay>{Replay{std::move(reader)}};
}

Result<Replay> Replay::start(World& world, const Save& recording, std::vector<Role> roles) {
  return begin(std::make_unique<detail::WorldReplay>(world, recording, std::move(roles)));
}

Result<Replay> Replay::start(detail::MachineCore& machine, const detail::OwnerAndChart& chart, const Save& recording,
                             MachineOptions&& options) {
  return begin(std::make_unique<detail::MachineReplay>(machine, chart, recording, std::move(options)));
}

Replay::Replay(std::unique_ptr<detail::ReplayReader> reader) : reader_(std::move(reader)) {}
Replay::Replay(Replay&& other) noexcept = default;
Replay& Replay::operator=(Replay&& other) noexcept = default;
Replay::~Replay() = default;

bool Replay::step() { return reader_->step(); }

const std::optional<Divergence>& Replay::divergence() const { return reader_->divergence; }

}  // namespace stance
