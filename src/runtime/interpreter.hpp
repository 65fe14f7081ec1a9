// Runs the IR for one agent at a time: it starts, ticks, handles a message and settles.
#pragma once

#include "ir/routine.hpp"
#include "ir/transition_planner.hpp"
#include "runtime/execution_context.hpp"
#include "runtime/region_positions.hpp"
#include "runtime/trace_listener.hpp"
#include "runtime/trail.hpp"

namespace stance::detail {

/// One interpreter serves any number of agents. It keeps its working memory, so it soon stops allocating.
class Interpreter {
 public:
  Interpreter(Host& host, double rate) : context(host, Clock::at_rate(rate)) {}
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  ~Interpreter() = default;

  ExecutionContext context;

  /// Every other function acts on the agent that was selected last.
  void select(const Agent& agent) {
    context.agent = agent;
    if (&agent.program->code != code_) use_code(agent.program->code);
    base(Space::constant) = agent.constants;
    base(Space::agent) = agent.words;
    strides_[static_cast<std::size_t>(Space::agent)] = agent.stride;
  }
  /// Call it when a chart may be freed, since another could then get the same address.
  void forget_code() { code_ = nullptr; }

  // interpreter.cpp: starting, ticking, settling and repairing.
  /// Sets aside the working memory that a chart usually needs.
  void reserve(const Program& chart);
  /// Gives an agent whose slots are all 0 its random stream and its variables. `starts` are part of `code`.
  void initialize(std::uint64_t stream, std::int32_t index, std::span<const StartOverride> starts, const Code& code);
  /// Enters the starting states, or those on the way to `entry`.
  void start(StateIndex entry = missing);
  /// If it goes on from settling, a batch may have used up some of the `rounds`.
  void tick(TickStage from = TickStage::global_rules, std::uint32_t rounds = 0);
  void tick_global_state();
  void tick_states() { tick_states(agent().node(0).subtree); }
  void tick_states(Range states);
  /// Returns true if a hook or a rule took the message.
  bool receive(const IncomingMessage& message);
  /// Takes the rules of the phase `always`, and handles requests, raised events and kept messages, until none is left.
  void settle(TickStage /*stage*/ = {}) {
    if (has_always_rules() || context.has_queued_work() || agent().has_kept_messages()) run_settling_rounds();
    used_rounds_ = 0;
  }
  /// An agent is stopped after this many rounds, and the last of them are listed in the error.
  static std::uint32_t most_rounds(const Program& chart) {
    // Each region may need a few rounds of its own, as when all of them finish at once.
    return std::max(limits::settle_rounds, limits::settle_rounds_per_region * chart.states[0].lanes.count);
  }
  static constexpr std::uint32_t listed_rounds = 48;
  /// Exits active states, which are given in chart order. Events that their rules raise are dropped.
  void exit_states(std::span<const StateIndex> states);
  /// Does that for all states, unless the agent has not started or was stopped.
  void exit_all_states();
  /// Completes an agent that was moved onto an edited chart. It starts the `fresh` variables and the `unstarted`
  /// timers, and enters default states where states are missing. `starts` are part of `code`.
  void repair(std::span<const Slot> fresh, std::int32_t index, std::span<const StartOverride> starts, const Code& code);

  // rules.cpp: which rules fire, and taking their transitions.
  /// Tries one state's rules of the phase `tick`. Returns true if it took `move`.
  bool tick_state(StateIndex state, Move& move);
  /// Fires a rule whose conditions hold. Returns true if it took `move`.
  bool fire(const Rule& rule, Move& move);
  /// Tests a rule of the phase `tick`, and fires it. Returns true if it took `move`.
  bool try_rule(const Rule& rule, Move& move);
  /// Takes the transition that an `update` hook has just chosen. Returns false if it cannot be taken.
  bool take_requested_move(const Request& decision, Move& move);
  /// Takes moves that have been resolved.
  void take(std::span<Move> moves);
  std::uint64_t moves_taken() const { return moves_taken_; }

  // routine_runner.cpp: the parts of a routine that need the interpreter.
  /// Runs a step for which Step::is_performed holds.
  Rest perform(const Step& step);
  /// Says how the routine goes on after a rule has been tried. If it cannot go on, this ticks the remaining states.
  Rest after_step(const Rule& rule, bool is_chosen, Move& move);
  /// What the routines of a crowd need, with the selected agent as row 0. `codes` work out the uniforms.
  using Uniforms = std::array<Word, most_uniforms>;
  CrowdRows crowd_rows(std::span<const Range> codes, Uniforms& uniforms);
  /// Runs the rest of the tick.
  void finish_routine(Rest rest);

  // deferring.cpp: keeping messages, and handling them later.

  /// Keeps the context's message, which a hook has deferred.
  void keep_deferred_message(bool has_changed_state);

  // execute.cpp: the operations.
  void run(Range code) {
    if (!code.empty()) run(code.of(code_->instructions));
  }
  void update_trail(const TrailUpdate& update) { detail::update_trail(agent(), update); }
  /// Evaluates an expression of `code`, which need not be the chart's own. The expression may also hold actions.
  Word evaluate(const Code& code, const Expression& expression);
  /// Makes `at` read the literals of this code, until an agent is selected or other code runs.
  void use_code(const Code& code);
  /// Works out the value or the fields of an input's mail to this agent. The result is valid until more code runs.
  command::Post evaluate_mail(const Code& code, const Expression& expression, const MailTemplate& mail);

  /// Runs one instruction whose temporaries are in the columns of a batch.
  void run_in_batch(const Code& code, const Instruction& instruction, Word* temporaries, std::size_t stride);
  /// A temporary keeps its value until the next expression runs.
  Word& at(Operand operand) const {
    const auto space = static_cast<std::size_t>(operand.space());
    return bases_[space][operand.index() * strides_[space]];
  }

  // traced_execution.cpp: running code while a tracer may listen.
  /// Runs the actions of an input, which are part of `code` and were written as `text`.
  void run_input(const Code& code, Range actions, std::string_view text);

 private:
  class CycleLog;

  /// What the active states would do with the context's message. Finding out runs nothing.
  struct Look {
    bool keeps = false;      // Every row that would be chosen defers.
    bool is_wanted = false;  // Some row is due, and its `if` holds.
  };

  const Agent& agent() const { return context.agent; }
  const Program& program() const { return *context.agent.program; }
  /// It is false only if no active state has rules of the phase `always`.
  bool has_always_rules() const {
    return program().has_always && (agent().info(0).lanes.count > 1 || agent().info(agent().lane(0)).inherits_always);
  }

  /// Returns false, and does nothing, if the agent has no routine that it can run now.
  bool tick_by_routine();
  bool tick_by_kernel();
  inline void start_variable(const SlotInfo& variable, const StartOverride* start, const Code& code);
  void enter(StateIndex state, bool is_active, StateIndex goal = missing);
  void enter_missing_states(StateIndex state);
  void handle(const IncomingMessage& message);
  void run_settling_rounds();
  bool settle_once(CycleLog* cycle);
  void clear_queues();

  Look look();
  bool holds_for_look(const Rule& rule);
  bool offer_to_hooks();
  bool keep_if_rules_defer();
  void keep(double until, KeptMessage::Hooks hooks);
  /// Returns the events of the message that it has handled, or null if no message was wanted.
  std::shared_ptr<const OwnedEvents> handle_kept_message();
  bool offer_kept_message(std::size_t index, bool is_for_rules);

  void report(const Rule& rule, RuleOutcome outcome) {
    for (TraceListener* listener : context.observers.listeners()) listener->on_rule(context, rule, outcome);
  }
  bool is_traced() const { return !context.observers.listeners().empty(); }
  void run_actions(const Rule& rule) {
    if (!is_traced()) return run(rule.actions);
    report(rule, RuleOutcome::ran);
    run_traced(rule.actions);
  }
  void run_traced(Range code);
  void run_traced_moves(std::span<const Move> moves);
  std::span<const Move> in_chart_order(std::span<const Move> moves);
  void report(const Rule& rule, const Condition& condition, bool holds);
  inline bool conditions_hold(const Rule& rule);
  inline bool try_rules(StateIndex state, Phase phase, Move& move);
  inline bool apply(const Rule& rule, Move& move);
  bool ask_hook(const Rule& rule, Move& move);
  bool choose_transition(const Rule& rule, Move& move);
  bool select_transition(const Rule& rule, Move& move);
  inline bool resolve(const Transition& transition, Move& move);
  template <class TryState>
  void search_outwards(Phase phase, TryState try_state);
  bool select_moves(Phase phase);
  void add_move(const Move& move);
  void notify_of_changes();

  void note_state_change() {
    ++state_changes_;
    if (agent().kept == nullptr) return;
    for (KeptMessage& message : *agent().kept) message.hooks = KeptMessage::Hooks::not_asked;
  }

  /// Takes a draw, and returns `result(draw)`.
  template <class Function>
  auto draw(const Function& result) const {
    std::uint64_t number = agent().draw();
    if (context.draw_source != nullptr) [[unlikely]] {
      const DrawUse use{std::cref(result), std::is_floating_point_v<decltype(result(number))>};
      number = context.draw_source->replace(agent().id, number, use);
    }
    return result(number);
  }
  template <class Number>
  Number draw_between(Number a, Number b) const {
    return draw([a, b](std::uint64_t number) { return random_in_range(a, b, number); });
  }

  Word*& base(Space space) { return bases_[static_cast<std::size_t>(space)]; }
  Word value(const Expression& expression) {
    run(expression.code);
    return at(expression.result);
  }
  void run(std::span<const Instruction> instructions);
  std::uint32_t execute(const Instruction& step);
  void run_rules(StateIndex state, Phase phase);
  void run_call(const Instruction& instruction);
  void run_function(const Instruction& instruction);
  void read_arguments(const CallSite& call);
  void run_clock_change(command::ChangeClock::Kind kind, const Instruction& instruction);
  QueryResult run_loop(const Query& query);
  void post_to_readers(command::Post post);
  void run_mail(const Instruction& instruction);
  void raise_with_fields(const MailTemplate& mail);
  void run_query(const Instruction& instruction);
  void run_spawn(const Instruction& instruction);
  std::span<const Word> values_of(Range arguments);
  void notify_of_state(Record::Type type, StateIndex state);
  void complete_parents(StateIndex state);
  bool is_complete(StateIndex state);

  // Where the operands of each Space are.
  const Code* code_ = nullptr;
  std::array<Word*, 4> bases_{};
  std::array<std::size_t, 4> strides_{1, 1, 1, 1};
  std::vector<Word> temporaries_;

  std::size_t next_raised_ = 0;
  std::size_t next_request_ = 0;
  std::uint32_t used_rounds_ = 0;
  bool handled_ = false;       // A hook or a rule has taken the message.
  bool is_unchanged_ = false;  // Nothing has changed since the always rules were last tried.
  std::uint64_t moves_taken_ = 0;
  std::uint64_t state_changes_ = 0;  // the moves that were more than a `stay`

  // The rest is working memory.
  TransitionPlanner planner_;
  std::vector<Range> steps_;
  Move chosen_;
  std::vector<Move> moves_;
  std::vector<Move> sorted_moves_;
  std::vector<std::pair<Move, float>> candidates_;  // each with the sum of the weights up to its own
  std::vector<StateIndex> ticking_;                 // the states that have yet to tick
  RegionPositions positions_;
  std::vector<std::uint64_t> last_search_of_state_;  // by state: the latest of `search_number_` that reached it
  std::uint64_t search_number_ = 0;
  std::vector<std::pair<Range, std::size_t>> exited_by_moves_;  // in chart order, each with its index in `moves_`
  std::vector<StateIndex> incomplete_children_;  // by parallel state: the child that was last found to be incomplete
  std::vector<Value> arguments_;
  std::vector<Word> words_;
  std::vector<Word> spawn_values_;
  std::vector<Word> members_;
  std::vector<Word> passing_members_;
  std::vector<const Rule*> deferring_rules_;  // those that the last look found
  std::vector<const Rule*> hooks_met_;        // by the last look
  EventCopies event_copies_;
  std::string speech_;
};

// Offers the phase to each active innermost state in chart order, and then to its ancestors, until `try_state` returns
// true. No state gets it twice.
template <class TryState>
inline void Interpreter::search_outwards(Phase phase, TryState try_state) {
  const bool has_regions = agent().info(0).lanes.count > 1;
  StateIndex within = 0;
  if (has_regions) {
    if (phase == Phase::event) within = program().scope_of(context.message->keys, context.message->done);
    if (within == missing || !agent().is_active(within)) return;
    if (last_search_of_state_.size() < program().tree.size()) last_search_of_state_.resize(program().tree.size());
    ++search_number_;
  }
  agent().for_each_leaf(within, [&](StateIndex leaf) {
    if (phase == Phase::always && !agent().info(leaf).inherits_always) return;
    for (StateIndex state = leaf; state != missing; state = agent().node(state).parent) {
      if (has_regions && std::exchange(last_search_of_state_[state], search_number_) == search_number_) return;
      if (try_state(state)) return;
    }
  });
}

/// Works out a chart's constants at a rate, and then any expression that uses only those.
class ConstantEvaluation {
 public:
  ConstantEvaluation(const Program& program, double rate, Host& host);
  Word evaluate(const Code& code, const Expression& expression);

  std::vector<Word> constants;

 private:
  Interpreter interpreter_;
};

inline std::vector<Word> evaluate_constants(const Program& program, double rate, Host& host) {
  return std::move(ConstantEvaluation{program, rate, host}.constants);
}

}  // namespace stance::detail
