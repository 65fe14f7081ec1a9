// The implementation of Machine. It is the host of one agent, and runs it as a world would.
#pragma once

#include "ir/dispatch_table.hpp"
#include "runtime/interpreter.hpp"
#include "runtime/machine_state.hpp"
#include "runtime/world_view.hpp"

namespace stance::detail {

/// Learns of each command that the game gives a machine from outside its hooks, to make a recording.
class MachineRecorder {
 public:
  virtual ~MachineRecorder() = default;
  /// `owner` is null for a command that runs no hook.
  virtual void before(void* owner) = 0;
  virtual void after(const Command& command) = 0;
  /// The machine's whole state has been replaced.
  virtual void on_replace() = 0;
  virtual Result<Save> finish(void* owner) = 0;
};

/// Each `owner` is the address of the machine's Owner.
class MachineRuntime final : public Host {
 public:
  MachineRuntime() = default;
  MachineRuntime(const MachineRuntime&) = delete;
  MachineRuntime& operator=(const MachineRuntime&) = delete;
  ~MachineRuntime() = default;

  MachineState state;
  Interpreter interpreter{*this, 60};
  std::unique_ptr<MachineRecorder> recorder;

  ExecutionContext& context() { return interpreter.context; }
  bool busy() const { return busy_; }
  bool started() const { return state.setup != nullptr; }

  // machine_runtime.cpp
  /// Takes everything from `other` except its observers and its recorder.
  void copy(const MachineRuntime& other);
  /// Replaces this machine's state, without running hooks.
  void replace_state(MachineState&& new_state, const Clock& clock);
  void start(const OwnerAndChart& chart, MachineOptions&& options);
  /// See Interpreter::repair.
  void repair(void* owner, std::span<const Slot> fresh);
  /// See Interpreter::exit_states.
  void exit_states(void* owner, std::span<const StateIndex> states);
  /// Runs a command of the game's, and records it. Returns what the Machine's function of that name returns.
  bool submit(const Command& command, void* owner);
  bool send(void* owner, std::span<const Event> events, const SendOptions& options);

  // machine_direct.cpp
  inline void tick(void* owner, double ticks, float dt);
  inline bool send(void* owner, const Event& event);
  /// Runs a Step or an Update.
  void tick(void* owner, const Command& command);

  // machine_mail.cpp
  bool execute(const Command& command) override;
  AgentId find_agent(const AgentOrGroupName& name) const override;
  void append_name(AgentId agent, std::string& text) const override;
  /// Withdraws the waiting letters with this set of events: those of one sender, or of any.
  void cancel(std::uint64_t set, std::optional<AgentId> sender);
  SharedVariables& shared_variables() override { return state.shared; }

  AgentClock& own_clock(Agent& /*agent*/) override {
    state.is_plain = false;
    return state.clock;
  }

  KeptMessages& kept_messages(Agent& /*agent*/) override {
    state.is_plain = false;
    return state.kept;
  }

  // machine_view.cpp
  WorldView& view() override;
  QueryResult run_query(const Query& query, std::span<const Word> arguments, AgentId asker) override;

  // These three are for run_mail_rounds.
  bool has_due_mail() const;
  void deliver_round();
  void postpone_due_mail();

 private:
  using Letter = MachineState::Letter;
  struct DirectBackend;
  class View;

  void attach_state();
  bool receive(void* owner, std::span<const Event> events, const SendOptions& options);
  bool go(void* owner, const command::Go& go);
  bool back(void* owner);
  void settle_from_outside(void* owner);
  void set_owner(void* owner) { context().agent.owner = static_cast<std::byte*>(owner) + state.owner_offset; }
  void interpret(void (Interpreter::*work)());
  void interpret_tick(double ticks, float dt);
  void note_if_plain();
  void tick_with_view();
  void settle_and_deliver();
  void notify_of_tick_end();

  inline void call(const DirectHook& hook, Frame& frame);
  inline void take(const DirectMove& move);
  void take_decision();
  void finish_direct_event();

  std::string_view placeholder_name(AgentId agent) const;
  void post(AgentId sender, const command::Post& post);
  void queue_own_letter(Letter letter, float seconds, const Place& origin);
  void queue_own_letter(std::span<const Event> events, const SendOptions& options);
  void send_from_hook(AgentId sender, const command::Send& send);
  void pass_to_game(const Recipient& to, const Message& message, Seconds after);
  std::size_t count_due_letters() const;
  bool is_own_name(std::uint64_t key) const;
  void drop_unused_names();

  bool busy_ = false;
  OwnedEvents incoming_;
  std::vector<Letter> round_;
  std::unique_ptr<WorldView> view_;  // null until it is needed

  // These are kept ready, because a tick or an event may take only a few nanoseconds.
  const DispatchTable* dispatch_ = nullptr;
  const DirectTick* ticks_ = nullptr;
  Word* lane_ = nullptr;
  Request decision_;
  Frame frame_{.context = &interpreter.context};
  Frame update_frame_{.context = &interpreter.context, .decision = &decision_};
  SendOptions no_options_;
  IncomingMessage direct_message_{.payload = &no_options_.with};
};

}  // namespace stance::detail
