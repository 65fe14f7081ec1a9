// The part of a Machine that has the interpreter. It is the host of one agent, and runs it as a world would.
#pragma once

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

  int borrowers = 0;

  ExecutionContext& context() { return interpreter.context; }
  bool busy() const { return state.data->is_busy; }
  bool started() const { return state.data->setup() != nullptr; }
  Status& status() const { return state.data->status; }

  // machine_runtime.cpp
  /// Sets aside the working memory that a chart usually needs.
  void reserve(const Program& program);
  /// Points it at a machine's data. Call it again whenever that data has moved or has been replaced.
  void attach(MachineData& data);
  // These two copy the clock from the data, and back.
  void load_clock();
  void store_clock();
  /// Makes the machine keep this runtime for good, for the sake of those who refer to it.
  MachineRuntime& keep() {
    is_kept_ = true;
    return *this;
  }
  /// Whether it holds anything that the MachineData cannot.
  bool is_needed() const;
  /// Call it after the data has been copied. It takes the rest from `other`, which may be null, except for the
  /// observers and the recorder.
  void copy(const MachineRuntime* other);
  /// Replaces this machine's state and its data, without running hooks.
  void replace_state(MachineState&& new_state, const Clock& clock);
  void start(const OwnerAndChart& chart, MachineData&& data, const MachineOptions& options);
  /// See Interpreter::repair.
  void repair(void* owner, std::span<const Slot> fresh);
  /// See Interpreter::exit_states.
  void exit_states(void* owner, std::span<const StateIndex> states);
  /// Runs a command of the game's, and records it. Returns what the Machine's function of that name returns.
  bool submit(const Command& command, void* owner);
  bool send(void* owner, std::span<const Event> events, const SendOptions& options);

  void set_owner(void* owner) { context().agent.owner = static_cast<std::byte*>(owner) + state.setup().owner_offset; }
  /// Starts a tick that is `ticks` long.
  void advance_clocks(double ticks, float dt);
  void settle_and_deliver();
  void deliver_mail() {
    if (state.mail.letters.empty()) return;
    const ExactFloats exact;
    run_mail_rounds(*this);
  }
  /// Makes one event from the game, which has no options, the message that is being handled.
  void set_message(const Event& event) {
    direct_message_.events = {&event, 1};
    context().message = &direct_message_;
  }
  bool can_run_directly() const {
    return !busy() && status() == Status::running && state.is_plain() && recorder == nullptr;
  }

  // machine_mail.cpp
  bool execute(const Command& command) override;
  AgentId find_agent(const AgentOrGroupName& name) const override;
  void append_name(AgentId agent, std::string& text) const override;
  /// Withdraws the waiting letters with this set of events: those of one sender, or of any.
  void cancel(std::uint64_t set, std::optional<AgentId> sender);
  SharedVariables& shared_variables() override { return state.shared; }

  AgentClock& own_clock(Agent& /*agent*/) override { return state.clock; }
  KeptMessages& kept_messages(Agent& /*agent*/) override { return state.kept; }

  // machine_view.cpp
  WorldView& view() override;
  QueryResult run_query(const Query& query, std::span<const Word> arguments, AgentId asker) override;

  // These three are for run_mail_rounds.
  bool has_due_mail() const;
  void deliver_round();
  void postpone_due_mail();

 private:
  using Letter = MachineState::Letter;
  class View;

  void note_new_chart();
  void tick(void* owner, double ticks, float dt);
  bool receive(void* owner, std::span<const Event> events, const SendOptions& options);
  bool go(void* owner, const command::Go& go);
  bool back(void* owner);
  void settle_from_outside(void* owner);
  void tick_with_view();
  void notify_of_tick_end();

  std::string_view placeholder_name(AgentId agent) const;
  void post(AgentId sender, const command::Post& post);
  void queue_own_letter(Letter letter, float seconds, const Place& origin);
  void queue_own_letter(std::span<const Event> events, const SendOptions& options);
  void send_from_hook(AgentId sender, const command::Send& send);
  void pass_to_game(const Recipient& to, const Message& message, Seconds after);
  std::size_t count_due_letters() const;
  bool is_own_name(std::uint64_t key) const;
  void drop_unused_names();

  bool is_kept_ = false;
  OwnedEvents incoming_;
  std::vector<Letter> round_;
  std::unique_ptr<WorldView> view_;  // null until it is needed
  Payload no_payload_;
  IncomingMessage direct_message_{.payload = &no_payload_};
};

/// Gives a machine a runtime for as long as this object lives, or for longer if the machine then needs it.
class BorrowedRuntime {
 public:
  /// If the machine is about to get a new setup, the runtime comes from the pool of that one.
  explicit BorrowedRuntime(const MachineCore& machine, MachineSetup* next_setup = nullptr) : machine_(machine) {
    if (!machine.runtime_.has_runtime()) machine.take_runtime(next_setup);
    ++machine.runtime_->borrowers;
  }
  BorrowedRuntime(const BorrowedRuntime&) = delete;
  BorrowedRuntime& operator=(const BorrowedRuntime&) = delete;
  ~BorrowedRuntime() {
    --machine_.runtime_->borrowers;
    machine_.return_runtime_if_unused();
  }

  MachineRuntime& operator*() const { return *machine_.runtime_; }
  MachineRuntime* operator->() const { return &*machine_.runtime_; }

 private:
  const MachineCore& machine_;
};

}  // namespace stance::detail
