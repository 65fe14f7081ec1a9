// Writes a recording: the commands that the game gives a world, and a check of the world's state after each step.
#include <algorithm>
#include <set>

#include "persist/command_format.hpp"
#include "persist/facts.hpp"

namespace stance {
namespace detail {
namespace {

template <class... Kinds>
bool is_one_of(const Command& command) {
  return (std::holds_alternative<Kinds>(command.action) || ...);
}

bool runs_agents(const Command& asked) {
  using namespace command;
  return is_one_of<Step, Deliver, Go, Spawn, Remove, RunInput>(asked);
}

class Recorder final : public CommandRecorder {
 public:
  Recorder(WorldRuntime& world, const RecordingOptions& options) : world_(world), options_(options) {
    out_.flag(options.agents);
    write_keyframe();
  }

  Result<Save> finish() {
    end();
    return finish_save(SaveKind::recording, start_, out_.bytes(), errors_);
  }

  void before(const Command& command) override {
    if (ended_) return;
    if (is_one_of<command::Load>(command)) {
      end();
      return warn_of_end();
    }
    if (runs_agents(command) || is_one_of<command::Restore>(command)) write_direct_changes();
    if (is_one_of<command::Restore>(command)) {
      write_check();
      programs_.clear();
      for (const Crowd& crowd : agents_.crowds) programs_.push_back(crowd.shared_program());
    }
    owner_values_.clear();
    const auto* spawn = std::get_if<command::Spawn>(&command.action);
    if (spawn == nullptr || spawn->arguments->owner == nullptr) return;
    for (const SlotInfo& variable : spawn->arguments->chart->variables()) {
      if (variable.setter)
        owner_values_.emplace_back(variable.name, variable.getter({.owner = spawn->arguments->owner}));
    }
  }

  void after(const Command& command) override {
    if (ended_) return;
    if (is_one_of<command::Restore>(command)) {
      for (std::size_t crowd = 0; crowd < std::min(programs_.size(), agents_.crowds.size()); ++crowd) {
        ended_ = ended_ || agents_.crowds[crowd].shared_program() != programs_[crowd];
      }
      return ended_ ? warn_of_end() : write_keyframe();
    }
    // A spawn that failed is left out, so that a replay does not ask for an owner in vain.
    const auto* spawn = std::get_if<command::Spawn>(&command.action);
    if (spawn == nullptr || *spawn->result) write(command);
    if (is_one_of<command::Step>(command)) {
      writable_columns_.clear();
      write_check();
    }
    if (runs_agents(command)) known_ = direct_values();
    if (const auto* set = std::get_if<command::Set>(&command.action)) note_known_value(command.agent, *set->variable);
  }

  void on_column_access(std::size_t crowd, Slot variable) override {
    if (ended_ || writable_columns_.contains({crowd, variable})) return;
    write_direct_changes();
    writable_columns_.insert({crowd, variable});
    known_ = direct_values();
  }

 private:
  void warn_of_end() {
    errors_.warning({}, "the recording ends on tick " + std::to_string(checked_tick_) + ", where the charts changed");
  }

  void end() {
    if (std::exchange(ended_, true)) return;
    write_direct_changes();
    write_check();
  }

  // The game can write bound variables and columns without a command, so their values are compared around each one.
  Facts direct_values() {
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

  void write_direct_changes() {
    Facts values = direct_values();
    for_each_difference(known_, values, [&](const Fact* /*before*/, const Fact* fact) {
      if (fact == nullptr) return;
      write_kind(EntryKind::write);
      out_.number(fact->agent().number);
      out_.name(agents_.agent(fact->agent()).program->variables()[fact->topic()].name);
      out_.number(fact->value);
    });
    known_ = std::move(values);
  }

  // A value that a command has set is not a direct change.
  void note_known_value(AgentId id, const Name& name) {
    const Agent agent = agents_.agent(id);
    const SlotInfo* variable = agent.program == nullptr ? nullptr : agent.program->find_variable(name);
    if (variable == nullptr) return;
    const std::uint64_t key = Fact::key_of(id, variable->slot);
    const auto fact =
        std::partition_point(known_.begin(), known_.end(), [&](const Fact& other) { return other.key < key; });
    if (fact != known_.end() && fact->key == key) fact->value = agent.get(*variable);
  }

  void write_kind(EntryKind kind) { out_.number(static_cast<std::uint64_t>(kind)); }

  void write_keyframe() {
    const Result<Save> save = save_world(world_);
    for (const Diagnostic& error : save.diagnostics()) errors_.error(Place{}, error.message);
    write_kind(EntryKind::restore);
    out_.blob(save ? save.value().bytes() : "");
    writable_columns_.clear();
    known_.clear();
    write_direct_changes();
    write_check();
  }

  void write_check() {
    checked_tick_ = world_.clock().tick;
    write_kind(EntryKind::check);
    out_.fixed(hash_world(world_));
    if (!options_.agents) return;
    const std::size_t known_texts = collector_.texts().size();
    Facts facts = collector_.collect(world_);
    out_.names({collector_.texts().begin() + static_cast<std::ptrdiff_t>(known_texts), collector_.texts().end()});
    AgentId agent;
    for_each_difference(facts_, facts, [&](const Fact* before, const Fact* after) {
      const Fact& fact = after != nullptr ? *after : *before;
      out_.number(std::uint64_t{fact.topic()} + 1);
      out_.number(fact.agent().number - std::exchange(agent, fact.agent()).number);
      out_.number(after != nullptr ? std::uint64_t{fact.value} + 1 : 0);
    });
    out_.number(0);
    facts_ = std::move(facts);
  }

  // Writes the entry for a command. Except for Step and Deliver, its kind is followed by an agent and a name.
  void write(const Command& command) {
    const auto write_subject = [&](AgentId agent, std::string_view name) {
      out_.number(agent.number);
      out_.name(name);
    };
    const auto write_mail = [&](std::span<const Event> events, const SendOptions& options) {
      out_.fixed(std::bit_cast<std::uint64_t>(options.after.count));
      mail_.write({.events = events, .sender = command.agent, .payload = &options.with}, out_, errors_);
    };
    out_.number(command.action.index());
    std::visit(Overloaded{
                   [&](const command::Send& send) {
                     write_subject(send.to->id, send.to->name);
                     write_mail(send.events, *send.options);
                   },
                   [&](const command::Cancel& cancel) {
                     write_subject({}, {});
                     write_mail(cancel.events, {});
                   },
                   [&](const command::Go& go) { write_subject(command.agent, go.state->name()); },
                   [&](const command::Set& set) {
                     write_subject(command.agent, set.variable->name());
                     write_value(*set.value, out_);
                   },
                   [&](const command::Spawn& spawn) {
                     write_subject({}, spawn.arguments->name);
                     write_spawn(*spawn.arguments->chart, spawn.arguments->options);
                   },
                   [&](const command::Remove& /*remove*/) { write_subject(command.agent, {}); },
                   [&](const command::Join& join) { write_subject(command.agent, join.group); },
                   [&](const command::Leave& leave) { write_subject(command.agent, leave.group); },
                   [&](const command::RunInput& run) {
                     write_subject({}, {});
                     const Input& input = *run.input;
                     for (const std::string_view cell : {input.agent, input.event, input.value, input.action})
                       out_.name(cell);
                   },
                   [](const auto& /*step_or_delivery*/) {},
               },
               command.action);
  }

  void write_spawn(const Program& chart, const SpawnOptions& options) {
    out_.name(chart.name);
    out_.number(agents_.earlier_of_name(agents_.crowd_of(chart)));
    out_.name(options.entry);
    out_.number(options.starts.size());
    for (const Variable& start : options.starts) {
      out_.name(start.name);
      write_value(start.value, out_);
    }
    out_.number(owner_values_.size());
    for (const auto& [name, word] : owner_values_) {
      out_.name(name);
      out_.number(word);
    }
  }

  WorldRuntime& world_;
  AgentStore& agents_ = world_.agents;
  RecordingOptions options_;
  Clock start_ = world_.clock();
  MailFormat mail_{world_.options.payloads};
  ByteWriter out_;
  Diagnostics errors_;
  bool ended_ = false;

  std::vector<std::pair<std::string_view, Word>> owner_values_;  // the bound variables of an agent being spawned
  std::vector<std::shared_ptr<const Program>> programs_;         // before a restore
  std::int64_t checked_tick_ = 0;
  std::set<std::pair<std::size_t, Slot>> writable_columns_;  // those that the game has asked for since the last step
  Facts known_;                                              // the direct values, with slots as their topics
  FactCollector collector_;
  Facts facts_;  // at the last check
};

}  // namespace
}  // namespace detail

void World::start_recording(const RecordingOptions& options) {
  runtime_->require_idle();
  runtime_->recorder = std::make_unique<detail::Recorder>(*runtime_, options);
}

Result<Save> World::stop_recording() {
  runtime_->require_idle();
  const std::unique_ptr<detail::CommandRecorder> recorder = std::move(runtime_->recorder);
  detail::require(recorder != nullptr, "stop_recording needs a start_recording before it");
  return static_cast<detail::Recorder&>(*recorder).finish();
}

}  // namespace stance
