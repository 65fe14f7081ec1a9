// What is behind a World: its agents, their mail, and the order of a tick.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <unordered_map>
#include <vector>

#include "chart/scenario.hpp"
#include "stance/world.hpp"
#include "step/stepper.hpp"
#include "world/batch/batcher.hpp"
#include "world/crowd.hpp"
#include "world/post_office.hpp"
#include "world/roster.hpp"

namespace stance::detail {

/// A scenario that has been loaded.
struct Staging {
  using Appointment = std::pair<std::int64_t, std::uint32_t>;  // a tick, and a row of the script

  Scenario scenario;
  std::vector<std::uint16_t> crowds;      // of each chart
  std::vector<AgentId> first_ids;         // of each row of the cast
  std::vector<std::int64_t> line_ticks;   // of each line of the script
  std::vector<Appointment> appointments;  // those still to come, the next one last
};

/// What was asked for from inside a step, and waits for its end.
struct Errand {
  enum class Kind { start, remove, go };

  Kind kind = Kind::start;
  AgentId agent{};
  StateIndex state = missing;
  void* owner = nullptr;
  std::vector<StartOverride> starts{};
};

class Simulation final : public Host {
 public:
  explicit Simulation(WorldOptions options);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  // simulation.cpp
  void step();
  void deliver();
  const Clock& clock() const { return stepper_.clock(); }
  Observers& observers() { return stepper_.turn().observers; }
  const Roster& roster() const { return roster_; }
  bool halted() const { return halted_; }
  /// Its program is null if the agent is not in the world, or waits to be.
  Agent agent(AgentId id);
  void report(const Diagnostic& diagnostic) override;

  void use(Batching batching) { batcher_.use(batching); }
  /// The number of a crowd with no owner; `missing`, after a report, if there is none.
  std::size_t find_crowd(std::string_view chart);
  std::uint16_t crowd_for(const std::shared_ptr<const Program>& program);
  /// Null for `missing`.
  Crowd* crowd(std::size_t number) { return number < crowds_.size() ? crowds_[number].get() : nullptr; }
  void column_written(std::size_t crowd, Slot variable);

  // population.cpp
  AgentId spawn(const std::shared_ptr<const Program>& program, void* owner, std::string_view name,
                const SpawnOptions& options);
  bool remove(AgentId id);
  bool go(AgentId id, const Name& state);
  bool set(AgentId id, const Name& variable, const Value& value);
  bool join(AgentId id, std::string_view group);
  bool leave(AgentId id, std::string_view group);

  // mail.cpp
  void post(const Recipient& to, std::span<const Event> events, const SendOptions& options) override;
  void cancel(AgentId sender, std::uint64_t set) override { post_.cancel(sender, set); }
  MailCounts mail() const { return {post_.pending(), delivered_, undeliverable_}; }

  // staging.cpp
  Result<> load(const WorldDraft& draft, const std::vector<Role>& roles);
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
  ScopedFlag occupy();
  /// Ends any run of the world: replays the calls, then does the errands.
  void finish();

  void call_later(const Native& function, AgentId agent, std::span<const Value> arguments) override;
  AgentId find(const CastName& name) const override { return roster_.find(name.key); }
  void append_name(AgentId agent, std::string& text) const override { roster_.append_name(agent, text); }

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
  void deliver_due_mail();
  void prefetch_recipients(std::span<const Letter> letters, std::size_t next);
  bool deliver(const Letter& letter);

  // staging.cpp
  void check_room(const Scenario& scenario, Diagnostics& errors) const;
  void schedule(Staging& staging, Diagnostics& errors);
  void add_charts(Staging& staging);
  void spawn_cast(Staging& staging, const std::vector<Role>& roles);
  void run_inputs(Staging& staging);
  void run_script_row(const Staging& staging, const ScriptRow& row);
  void run_cue(AgentId id, const Code& code, const Cue& cue);

  WorldOptions options_;
  Stepper stepper_;
  Roster roster_;
  Group owned_;
  std::vector<std::unique_ptr<Crowd>> crowds_;
  Batcher batcher_{stepper_.turn(), crowds_, roster_, options_.parallel_for,
                   [this](AgentId id, Rest rest) { finish_tick_of(id, rest); }};
  std::unordered_map<const Program*, std::uint16_t> crowd_numbers_;
  std::deque<Staging> stagings_;
  PostOffice post_;
  std::vector<Errand> errands_;

  std::vector<WaitingCall> calls_;
  std::vector<Value> call_arguments_;
  std::uint64_t delivered_ = 0;
  std::uint64_t undeliverable_ = 0;
  std::int64_t reports_tick_ = 0;
  std::size_t reports_ = 0;  // in that tick
  bool warned_of_rounds_ = false;
  bool halted_ = false;
  bool busy_ = false;
};

}  // namespace stance::detail
