// The one definition of how an agent starts, ticks, handles an event and settles.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compiler/world_program.hpp"
#include "runtime/cycle.hpp"
#include "runtime/evaluator.hpp"
#include "runtime/execution_context.hpp"
#include "runtime/trace_listener.hpp"

namespace stance::detail {

/// A chosen row or a request, worked out against the active states.
struct Move {
  const Row* row = nullptr;  // null if C++ asked for it
  StateIndex source = 0;
  Way way = Way::stay;
  StateIndex target = missing;
  StateIndex top = missing;   // the target's nearest active ancestor
  Range exits{};              // the states that are left, if active
  StateIndex from = missing;  // the position of `top`'s region, if that region keeps a trail
  bool fleeting = false;
};

/// Steps any number of agents, one at a time. It keeps its working memory, so a warm step allocates nothing.
class Stepper {
 public:
  Stepper(Host& host, double rate) : turn_(host, Clock::at_rate(rate)) {}
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;
  ~Stepper() = default;

  const Clock& clock() const { return turn_.clock; }
  ExecutionContext& turn() { return turn_; }
  Evaluator& evaluator() { return evaluator_; }

  /// All below acts on this agent.
  void select(const Agent& agent) {
    turn_.agent = agent;
    evaluator_.bind(agent.program->code);
  }

  /// Gives an agent whose words are all 0 its stream and its variables. `starts` are part of `code`.
  void prepare(std::uint64_t stream, std::int32_t index, std::span<const StartOverride> starts, const Code& code);
  /// Enters the starting states, or those on the way to `entry`.
  void start(StateIndex entry = missing);
  void tick();
  /// True if a hook or a row took it.
  bool receive(const Arrival& arrival);
  void settle() {
    if (program().has_always || !turn_.raised.empty() || !turn_.requests.empty()) settle_rounds();
  }
  /// Runs actions that are not the chart's own, and settles.
  void perform(const Code& code, Range actions);
  Word evaluate(const Code& code, const Expression& expression);

  /// Completes an agent that has been moved onto an edited chart: it starts the `fresh` variables and the timers whose
  /// mark is `unstarted`, and enters default states where some are missing. `starts` are part of `code`.
  void mend(std::span<const Slot> fresh, std::int32_t index, std::span<const StartOverride> starts, const Code& code);

  // The parts of a tick, for batches and shortcuts. Those that return a bool say whether they took a move.
  /// All of a tick that comes after the global state's rows have been tried and the agent has settled.
  void tick_states();
  bool tick_state(StateIndex state, Move& move);
  /// The row is due, and its `if` holds.
  bool fire(const Row& row, Move& move);
  /// Takes the choice, if any, of an `update` hook that has just run.
  void obey(const Request& decision);
  std::uint64_t moves_taken() const { return moves_taken_; }

 private:
  const Agent& agent() const { return turn_.agent; }
  const Program& program() const { return *turn_.agent.program; }

  // stepper.cpp
  void start_variable(Slot variable, const StartOverride* start, const Code& code);
  void handle(const Arrival& arrival);
  void grant(Request request, Cycle* cycle);
  void settle_rounds();
  bool settle_once(Cycle* cycle);

  // mend.cpp
  void start_new_timers(StateIndex state);
  void enter_missing(StateIndex state);

  // rows.cpp
  bool holds(const Row& row);
  void judge(const Row& row, Verdict verdict) {
    for (Probe* probe : turn_.observers.probes()) probe->judge(turn_, row, verdict);
  }
  void run_rows(StateIndex state, Phase phase);
  bool offer(StateIndex state, Phase phase, Move& move);
  bool act_on(const Row& row, Move& move);
  bool decide(const Request& decision, bool restarts, Move& move) const;
  bool ask_hook(const Row& row, Move& move);
  bool is_due(const Row& row);
  bool timer_is_due(const Row& row);
  bool message_is_for(const Row& row) const;
  bool is_complete(StateIndex state) const;
  bool choose(const Row& row, Move& move);
  bool aim(Move& move, bool restarts) const;
  bool gather_moves(Phase phase);
  void add_move(const Move& move);

  // routes.cpp
  bool has_spelling_of(const Row& row) const;
  void aim_along_route(Move& move);
  void set_goals(const Route& route);
  void add_goals(const Route& route);
  StateIndex goal_inside(StateIndex state) const;
  void enter_along_route(const Move& move);
  void enter_by_default(StateIndex state);
  void enter_inside(StateIndex state);

  // transition.cpp
  void take(std::span<Move> moves);
  bool take_sidestep(Move& move);
  void note_position(Move& move) const;
  void exit_all(const Move& move);
  void exit(StateIndex state);
  void enter_towards(StateIndex state, const Move& move);
  StateIndex goal_for(StateIndex state, const Move& move) const;
  StateIndex child_towards(StateIndex state, const Move& move) const;
  void enter(StateIndex state);
  void start_timers(StateIndex state);
  void complete_parents(StateIndex state);
  void extend_trail(const Move& move) const;
  void note_regions();
  void tell_changes();

  struct Candidate {
    Move move;
    float total;  // of the weights up to and including its own
  };

  struct RegionAt {
    StateIndex region;
    StateIndex position;
  };

  ExecutionContext turn_;
  Evaluator evaluator_{turn_};
  std::size_t next_raised_ = 0;
  std::size_t next_request_ = 0;
  bool handled_ = false;
  std::vector<Move> moves_;
  std::vector<Move> sorted_moves_;
  std::vector<Candidate> candidates_;
  std::vector<StateIndex> ticking_;
  std::vector<RegionAt> regions_;
  std::vector<StateIndex> goals_;        // of the route being taken
  std::vector<const Route*> fallbacks_;  // that it takes, whose actions are yet to run
  std::vector<std::uint64_t> offered_;   // by state: the last of `offers_` that reached it
  std::uint64_t offers_ = 0;
  std::uint64_t moves_taken_ = 0;
};

}  // namespace stance::detail
