// What is behind a World: its parts, and the running of commands on them. Each other job of a world is a set of
// functions in a file of its own: population.hpp, loading.hpp, requests.hpp, tick.hpp and mail/delivery.hpp.
#pragma once

#include "backends/batch/query_runner.hpp"
#include "runtime/interpreter.hpp"
#include "runtime/payload_types.hpp"
#include "runtime/shared_variables.hpp"
#include "stance/world.hpp"
#include "world/agent_store.hpp"
#include "world/batching/scheduler.hpp"
#include "world/loaded_draft.hpp"
#include "world/mail/letter_block.hpp"
#include "world/mail/mail_queue.hpp"
#include "world/request_queue.hpp"
#include "world/view/store_view.hpp"

namespace stance::detail {

struct MailStats {
  std::uint64_t delivered = 0;
  std::uint64_t undeliverable = 0;
  bool warned_of_rounds = false;
  bool halted = false;
};

/// Runs further inputs of a tick, after those of the inputs table.
using MoreInputs = std::function<void()>;

/// A draft that a reload has replaced. A chart that was built from it gets the edit when the world first meets it.
struct DraftEdit {
  std::weak_ptr<const WorldDraft> before;
  Draft after;
};

/// The parts of a world that a snapshot copies as they are.
struct WorldState {
  std::uint64_t seed = 0;
  MailStats stats;
  AgentStore agents;
  LoadedDrafts drafts;
  CopyOnWrite<std::vector<DraftEdit>> edits;
  SharedVariables shared;
  RequestQueue requests;
};

/// Learns of each command that the game gives between steps, to make a recording.
class CommandRecorder {
 public:
  virtual ~CommandRecorder() = default;
  virtual void before(const Command& command) = 0;
  virtual void after(const Command& command) = 0;
  /// The game has been given this column to write in.
  virtual void on_column_access(std::size_t crowd, Slot variable) = 0;
  virtual void on_groups_forgotten() = 0;
  virtual Result<Save> finish() = 0;
};

class WorldRuntime final : public Host, public WorldState {
 public:
  explicit WorldRuntime(WorldOptions its_options);
  WorldRuntime(const WorldRuntime&) = delete;
  WorldRuntime& operator=(const WorldRuntime&) = delete;
  ~WorldRuntime();

  const WorldOptions options;
  Interpreter interpreter;
  MailQueue mail;
  std::unique_ptr<LetterBlock> letter_block;  // It is made when a crowd first gets mail.
  PayloadTypes payload_types{options.payloads};
  StoreView store_view{*this, agents};
  QueryRunner queries{store_view};
  TracedAgents traced;
  ScriptedDraws scripted_draws{*this};
  BatchScheduler batches{interpreter.context, agents, traced, options.parallel_for,
                         [this](AgentId id) { note_change(id); }};
  std::vector<Role> roles;  // They give newcomers their owners.
  RequestQueue::Round request_round;
  std::unique_ptr<CommandRecorder> recorder;
  /// No group is forgotten while this lives. A replay of format 1 holds it, since release 0.1 hashed every group.
  std::weak_ptr<bool> group_keeper;
  // Both wait for the end of the step.
  CommandBuffer waiting_calls;
  CommandBuffer waiting_changes;

  const Clock& clock() const { return interpreter.context.clock; }
  Observers& observers() { return interpreter.context.observers; }

  /// Runs a command of the game's, and records it.
  bool submit(const Command& command);

  /// Tells the recorder of a command that `work` carries out. From inside a step nothing is recorded, since the game's
  /// code does the same again in a replay.
  template <class Work>
  void record(const Command& command, Work work) {
    CommandRecorder* const listening = busy_ ? nullptr : recorder.get();
    if (listening != nullptr) listening->before(command);
    work();
    if (listening != nullptr) listening->after(command);
  }

  bool execute(const Command& command) override;
  AgentId find_agent(const AgentOrGroupName& name) const override {
    return agents.directory.find_in_expression(name.key);
  }
  void append_name(AgentId agent, std::string& text) const override { agents.directory.append_name(agent, text); }

  SharedVariables& shared_variables() override { return shared; }
  WorldView& view() override { return store_view; }
  AgentClock& own_clock(Agent& agent) override;
  KeptMessages& kept_messages(Agent& agent) override;
  QueryResult run_query(const Query& query, std::span<const Word> arguments, AgentId asker) override {
    return queries.run(query, arguments, asker);
  }

  /// Call it before any code of a new chart or a new input runs.
  void note_new_code(const Code& code) {
    agents.sees_others = agents.sees_others || code.sees_others();
    store_view.reset();
  }

  /// Call it after an agent has changed, or has been added or removed.
  void note_change(AgentId id) {
    if (agents.sees_others) store_view.note_change(id);
  }

  /// Call it when agents have been added that a tracer may follow.
  void update_traced_agents() { traced.update(observers(), agents.directory); }

  /// Makes the world report every mistake again, as a new one would.
  void forget_reports() {
    forget_seen();
    restart_report_count();
  }
  /// Only the first few reports of a tick are listed. This lets as many be listed again.
  void restart_report_count() { reports_ = 0; }

  bool busy() const { return busy_; }
  void require_idle() const;

  /// Runs work in which agents may run, and then all the calls and changes that it left waiting.
  template <class Work>
  void run_step(Work work) {
    require_idle();
    const BusyScope busy{busy_};
    if (agents.sees_others) store_view.note_all_changed();
    requests.forget_group_removals();
    update_traced_agents();
    work();
    run_waiting_commands();
  }
  void run_waiting_commands();
  void run_waiting_calls();

  /// Selects an agent in the interpreter, and runs `work`. Returns false, doing nothing, if the agent is not running.
  /// The work is traced if the agent is, or the one that has caused it.
  template <class Work>
  bool with_running(AgentId id, Work work, AgentId cause = {}) {
    AgentLocation* location = agents.directory.locate(id);
    if (location == nullptr || location->status != Status::running) return false;
    StateBuckets* const buckets = batches.buckets(location->crowd);
    interpreter.select(agents.crowds[location->crowd].agent(location->row, &location->status));
    const MutedTracers muted{observers(), !traced.contains(id) && !traced.contains(cause)};
    const std::uint64_t moves = interpreter.moves_taken();
    work();
    // Only a move, a timer, a kept message or an end can change when the agent must next tick.
    const Agent& agent = interpreter.context.agent;
    const bool is_as_before =
        moves == interpreter.moves_taken() && agent.program->timers.empty() && agent.kept == nullptr && agent.running();
    if (buckets != nullptr && !is_as_before) buckets->stepped(location->row, location->status);
    note_change(id);
    return true;
  }

 private:
  void notify_of_batch(const Record& record);
  void report_within_limit(const Diagnostic& diagnostic);

  std::int64_t reports_tick_ = 0;
  std::size_t reports_ = 0;  // in that tick
  bool busy_ = false;
};

}  // namespace stance::detail
