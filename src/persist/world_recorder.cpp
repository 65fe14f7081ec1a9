// Writes a recording: the commands that the game gives a world, and a check of the world's state after each step.
#include <algorithm>
#include <set>

#include "persist/recording_writer.hpp"

namespace stance {
namespace detail {
namespace {

bool runs_agents(const Command& asked) {
  using namespace command;
  return is_one_of<command::Step, Deliver, Go, Spawn, SpawnRow, Remove, RunInput, Extract>(asked);
}

class WorldRecorder final : public CommandRecorder, private WorldRun, private RecordingWriter {
 public:
  WorldRecorder(WorldRuntime& world, const RecordingOptions& options)
      : WorldRun(world), RecordingWriter(*this, options), agents_(world.agents) {
    write_keyframe();
  }

  Result<Save> finish() override { return RecordingWriter::finish(SaveKind::recording); }

  void before(const Command& command) override {
    if (has_ended) return;
    if (is_one_of<command::Load>(command)) {
      end();
      return warn_of_end();
    }
    if (runs_agents(command) || is_one_of<command::Restore, command::Insert>(command)) write_direct_changes();
    if (is_one_of<command::Restore>(command)) {
      write_check();
      programs_.clear();
      for (const Crowd& crowd : agents_.crowds) programs_.push_back(crowd.shared_program());
    }
    owner_values_.clear();
    const auto* spawn = std::get_if<command::Spawn>(&command.action);
    if (spawn == nullptr) return;
    AnyOwner owner = spawn->arguments->owner;
    for (const SlotInfo& variable : spawn->arguments->chart->variables()) {
      if (variable.setter) owner_values_.emplace_back(variable.name, variable.getter({}, owner.get()));
    }
  }

  void after(const Command& command) override {
    if (has_ended) return;
    if (is_one_of<command::Restore>(command)) {
      for (std::size_t crowd = 0; crowd < std::min(programs_.size(), agents_.crowds.size()); ++crowd) {
        has_ended = has_ended || agents_.crowds[crowd].shared_program() != programs_[crowd];
      }
      writable_columns_.clear();
      return has_ended ? warn_of_end() : write_keyframe();
    }
    // A spawn that failed is left out, so that a replay does not ask for an owner in vain.
    const auto* spawn = std::get_if<command::Spawn>(&command.action);
    if (spawn == nullptr || *spawn->result) write(command);
    if (spawn != nullptr && *spawn->result) write_spawn(*spawn->arguments->chart, spawn->arguments->options);
    if (is_one_of<command::Insert>(command)) write_direct_changes();  // These give the new owners their values.
    if (is_one_of<command::Step>(command)) {
      writable_columns_.clear();
      write_check();
    }
    if (runs_agents(command) || is_one_of<command::Set>(command)) note_effects_of(command);
  }

  void on_groups_forgotten() override { out.require_version(2); }

  void on_column_access(std::size_t crowd, Slot variable) override {
    if (has_ended || writable_columns_.contains({crowd, variable})) return;
    write_direct_changes();
    writable_columns_.insert({crowd, variable});
    known_values = direct_values();
  }

 private:
  Facts direct_values() override {
    Facts facts;
    for (std::size_t number = 0; number < agents_.crowds.size(); ++number) {
      for (const SlotInfo& variable : agents_.crowds[number].program().variables()) {
        if (!variable.setter && !writable_columns_.contains({number, variable.slot})) continue;
        for (const AgentId id : agents_.crowds[number].ids()) {
          facts.push_back({Fact::key_of(id, variable.slot), agents_.agent(id).get(variable)});
        }
      }
    }
    std::sort(facts.begin(), facts.end(), [](const Fact& a, const Fact& b) { return a.key < b.key; });
    return facts;
  }

  void write_spawn(const Program& chart, const SpawnOptions& options) {
    out.name(chart.name);
    out.number(agents_.earlier_of_name(agents_.crowd_of(chart)));
    write_spawn_options(options, out);
    out.number(owner_values_.size());
    for (const auto& [name, word] : owner_values_) {
      out.name(name);
      out.number(word);
    }
  }

  AgentStore& agents_;
  std::vector<std::pair<std::string_view, Word>> owner_values_;  // the bound variables of an agent being spawned
  std::vector<std::shared_ptr<const Program>> programs_;         // before a restore

  std::set<std::pair<std::size_t, Slot>> writable_columns_;  // those that the game has asked for since the last step
};

}  // namespace
}  // namespace detail

void World::start_recording(const RecordingOptions& options) {
  runtime_->require_idle();
  runtime_->recorder = std::make_unique<detail::WorldRecorder>(*runtime_, options);
}

Result<Save> World::stop_recording() {
  runtime_->require_idle();
  const std::unique_ptr<detail::CommandRecorder> recorder = std::move(runtime_->recorder);
  detail::require(recorder != nullptr, "stop_recording needs a start_recording before it");
  return recorder->finish();
}

}  // namespace stance
