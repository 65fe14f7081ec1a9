// What is behind a World: its agents, their mail, and the order of a tick.
#pragma once

#include <cstdint>

#include <memory>

#include <vector>

#include "compiler/world_program.hpp"
#include "runtime/interpreter.hpp"
#include "stance/world.hpp"
#include "world/agent_directory.hpp"
#include "world/batch/batcher.hpp"
#include "world/crowd.hpp"
#include "world/image.hpp"
#include "world/post_office.hpp"
#include "world/witness.hpp"

namespace stance::detail {

/// What was asked for from inside a step, and waits for its end.
struct Errand {
  enum class Kind { start, remove, go };

  Kind kind = Kind::start;
  AgentId agent{};
  StateIndex state = missing;
  void* owner = nullptr;
  std::vector<StartOverride> starts{};
};

class WorldRuntime final : public Host {
 public:
  explicit WorldRuntime(WorldOptions options);
  WorldRuntime(const WorldRuntime&) = delete;
  WorldRuntime& operator=(const WorldRuntime&) = delete;
  ~WorldRuntime();

  // simulation.cpp
  void step();
  void deliver();
  const Clock& clock() const { return stepper_.clock(); }
  Observers& observers() { return stepper_.turn().observers; }
  const ExecutionContext& turn() { return stepper_.turn(); }
  const Roster& roster() const { return roster_; }
  const PostOffice& post_office() const { return post_; }
  const Stagings& stagings() const { return stagings_; }
  const WorldOptions& options() const { return options_; }
  const Tally& tally() const { return tally_; }
  void append_name(AgentId agent, std::string& text) const override { roster_.append_name(agent, text); }
  void require_idle() const;

  /// Null from inside a step: what the game's code does there, it does again in a replay.
  Witness* witness() const { return busy_ ? nullptr : witness_.get(); }
  std::unique_ptr<Witness> swap_witness(std::unique_ptr<Witness> witness) {
    return std::exchange(witness_, std::move(witness));
  }
  /// Its program is null if the agent is not in the world, or waits to be.
  Agent agent(AgentId id);
  void report(const Diagnostic& diagnostic) override;

  void use(Batching batching) { batcher_.use(batching); }
  /// The number of a crowd with no owner; `missing`, after a report, if there is none.
  std::size_t find_crowd(std::string_view chart);
  std::uint16_t crowd_for(const std::shared_ptr<const Program>& program);
  /// Of any version of the chart; `missing` if it has none.
  std::size_t crowd_of(const Program& program) const;
  std::size_t crowds() const { return crowds_.size(); }
  /// Null for `missing`.
  Crowd* crowd(std::size_t number) { return number < crowds_.size() ? crowds_[number].get() : nullptr; }
  void column_written(std::size_t crowd, Slot variable);

  // population.cpp
  AgentId spawn(const std::shared_ptr<const Program>& chart, void* owner, std::string_view name,
                const SpawnOptions& options);
  bool remove(AgentId id);
  bool go(AgentId id, const Name& state);
  bool set(AgentId id, const Name& variable, const Value& value);
  /// For an agent that has been spawned.
  void write(AgentId id, Slot variable, Word word);
  bool join(AgentId id, std::string_view group);
  bool leave(AgentId id, std::string_view group);

  // mail.cpp
  void post(const Recipient& to, std::span<const Event> events, const SendOptions& options) override;
  void cancel(AgentId sender, std::uint64_t set) override { post_.cancel(sender, set); }
  MailCounts mail() const { return {post_.pending(), tally_.delivered, tally_.undeliverable}; }

  // image.cpp
  void capture(WorldImage& image) const;
  /// Then each role gives its agents their owners.
  void restore(const WorldImage& image, const std::vector<Role>& roles);
  /// An image with the same clock, and no agent, chart or mail.
  WorldImage blank_image() const;

  /// An agent that has been moved onto an edited chart, and which of its variables have yet to start.
  struct Patient {
    AgentId id;
    Range fresh;
  };
  /// See Stepper::mend.
  void mend(std::span<const Patient> patients, const std::vector<Slot>& fresh);

  // loading.cpp
  /// Compiles a draft and finds all that `load` would refuse it for. It changes nothing.
  std::shared_ptr<const Staging> admit(const Draft& draft, std::span<const std::shared_ptr<const Program>> built,
                                       Compilation& errors);
  Result<> load(const Draft& draft, const std::vector<Role>& roles);
  Result<> input(const Input& input);

 private:
  struct WaitingCall {
    const Native* function;
    AgentId agent;
    Range arguments;  // in `call_arguments_`
  };

  /// Selects the agent in the stepper for `run`. False if it is not running.
  template <class Run>
  bool with_running(AgentId id, Run run) {
    Address* address = roster_.address(id);
    if (address == nullptr || address->status != Status::running) return false;
    stepper_.select(crowds_[address->crowd]->agent(address->row, &address->status));
    run();
    if (Shelves* shelves = batcher_.shelves(address->crowd)) shelves->stepped(address->row, address->status);
    return true;
  }

  // simulation.cpp
  /// Marks the world as running for as long as the result lives.
  Running occupy();
  /// Ends any run of the world: replays the calls, then does the errands.
  void finish();
  void show_to_probes();

  void call_later(const Native& function, AgentId agent, std::span<const Value> arguments) override;
  AgentId find(const CastName& name) const override { return roster_.find(name.key); }

  // tick.cpp
  void tick_agents();
  void tick_one_by_one(Range ids);
  void finish_tick_of(AgentId id, Rest rest);

  // population.cpp
  void lodge(AgentId id, void* owner);
  void start(AgentId id, std::int32_t index, std::span<const StartOverride> starts, const Code& code, StateIndex entry);
  std::string spawn_fault(const Program& program, std::string_view name) const;
  void request(Errand errand);
  void run_errand(const Errand& errand);

  // mail.cpp
  void post(const Code& code, const Mailing& mailing, AgentId sender, AgentId to, float seconds, Word value) override;
  void post(Letter letter, float seconds, const Place& origin);
  void return_to_sender(std::string_view name, std::span<const Event> events, AgentId sender);
  void deliver_due_mail();
  void prefetch_recipients(std::span<const Letter> letters, std::size_t next);
  bool deliver(const Letter& letter);

  // image.cpp
  void restore_crowd_numbers(const Shared<CrowdNumbers>& numbers);

  // loading.cpp
  void check_room(const WorldProgram& scenario, Diagnostics& errors) const;
  void spawn_cast(const WorldProgram& scenario, const std::vector<Role>& roles);
  void run_inputs(const Staging& staging);
  void run_script_row(const Staging& staging, const ScriptRow& row);
  void run_cue(AgentId id, const Code& code, const Cue& cue);

  WorldOptions options_;
  Stepper stepper_;
  Roster roster_;
  Group owned_;
  std::vector<std::unique_ptr<Crowd>> crowds_;
  Batcher batcher_{stepper_.turn(), crowds_, roster_, options_.parallel_for,
                   [this](AgentId id, Rest rest) { finish_tick_of(id, rest); }};
  Shared<CrowdNumbers> crowd_numbers_;
  Stagings stagings_;
  PostOffice post_;
  std::vector<Errand> errands_;

  std::vector<WaitingCall> calls_;
  std::vector<Value> call_arguments_;
  Tally tally_;
  std::unique_ptr<Witness> witness_;
  std::int64_t reports_tick_ = 0;
  std::size_t reports_ = 0;  // in that tick

  bool busy_ = false;
};

}  // namespace stance::detail
