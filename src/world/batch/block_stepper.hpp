// One tick of a block of agents at once. Each step of Stepper::tick is taken for all rows that are at that step, under
// a mask. Whatever is rare in a block, or intricate, is handed to the one-agent stepper itself.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "world/batch/block_evaluator.hpp"
#include "world/batch/chart_facts.hpp"
#include "world/batch/journal.hpp"

namespace stance::detail {

/// Which of a block's rows to tick, and what is known of them.
struct BlockTask {
  Range rows{};
  const Range* ids = nullptr;        // if only the agents with these ids take part
  StateIndex shared_leaf = missing;  // an innermost state that all of the rows are in
  std::size_t journal_limit = 0;     // past this many entries, work that may add more is left to the replay
};

/// Its lists hold rows of the block.
struct BlockOutcome {
  std::size_t moves = 0;
  Mask movers;  // those that may have changed state
  std::vector<std::pair<std::uint16_t, Status>> ended;
};

class BlockStepper {
 public:
  BlockStepper(const Host& world, double rate) : journal_(world), soloist_(bench_, journal_, rate) {}

  Journal& journal() { return journal_; }
  /// Call it before a `tick`, with the block that comes after that one.
  void expect(const Block& block, const Footprint& slots) { bench_.ahead.expect(block, slots); }

  /// Takes over the world's clock, and what its observers want to hear.
  void prepare(const ExecutionContext& world, const Kernels& kernels);
  /// The outcome is valid until the next call.
  const BlockOutcome& tick(const Block& block, const ChartFacts& facts, const BlockTask& task);

 private:
  const Program& program() const { return bench_.block.program(); }
  Word* lane_of(StateIndex state) const { return bench_.block.column(program().states[state].lanes.first); }
  double now() { return soloist_.turn().clock.now; }
  bool journal_is_full() const { return journal_.entries().size() > task_->journal_limit; }

  // block_stepper.cpp
  void find_leaves();
  void note_leaf(StateIndex leaf);
  void list_states(Phase phase);
  Mask rows_in(StateIndex state) const;
  void tick_states();
  void settle(Rest rest);
  void suspect_always_rows(StateIndex state, Mask& suspects);
  void finish_alone(std::size_t row, Rest rest);
  void leave(std::size_t row, bool moved);

  // block_rows.cpp
  void try_rows(StateIndex state, Mask open);
  Mask due_rows(const Row& row, const Selection& open);
  Mask timers_due(const Row& row, const Selection& open);
  void run_rows(StateIndex state, Phase phase, const Selection& rows);
  template <class Choose>
  bool move_alone(std::size_t row, Choose choose);
  bool take_together(const Row& row, Mask& chosen);
  void exit_together(const Row& row, StateIndex top, Range lanes, const Selection& rows);
  void enter_together(StateIndex state, StateIndex target, const Selection& rows);
  void start_timers(StateIndex state, const Selection& rows);
  void set_time(WideSlot slot, double time, const Selection& rows) const;

  Journal journal_;
  Workbench bench_;
  Soloist soloist_;
  BlockEvaluator evaluator_{bench_, soloist_};
  ObserverId observer_{};
  enum class Listening { nothing, changes, all } listening_ = Listening::nothing;

  const ChartFacts* facts_ = nullptr;
  const BlockTask* task_ = nullptr;
  Mask running_;
  BlockOutcome outcome_;
  std::vector<StateIndex> leaves_;     // every innermost state that a row may be in, and perhaps more
  std::vector<std::uint64_t> listed_;  // by state: the last of `blocks_` that had it in `leaves_`
  std::uint64_t blocks_ = 0;
  StateIndex shared_leaf_ = missing;  // until a row leaves it
  std::vector<StateIndex> states_;

  struct Ticking {
    StateIndex state;
    Mask rows;  // those that were in it when the states began to tick, and have not exited it since
  };
  std::vector<Ticking> ticking_;  // those still to tick, the next one last
};

}  // namespace stance::detail
