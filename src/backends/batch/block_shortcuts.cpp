// Ticks a block without a search through the rules: by a routine, or by the C++ that `stance compile` has written.
#include <algorithm>

#include "backends/batch/block_interpreter.hpp"

namespace stance::detail {

// Ticks the states. Returns false, and does nothing, if no routine can do that.
bool BlockInterpreter::try_to_run_routine() {
  const Routine* const routine = task_->routines->find(shared_leaf_);
  const bool finds_changes = observed_ == Observed::changes && analysis_->lanes.size() == 1;
  if (routine == nullptr || block_.clocks == Block::Clocks::differing ||
      (observed_ != Observed::nothing && !finds_changes) ||
      (!task_->routines->uniforms().empty() && !view().counts_alike()))
    return false;
  if (fallback_.running.empty()) return true;
  Interpreter::Uniforms uniforms;
  const CrowdRows columns = task_->routines->uniforms().empty()
                                ? CrowdRows{block_.first.words,
                                            block_.first.wides,
                                            block_.first.stride,
                                            block_.first.constants,
                                            nullptr,
                                            {block_.clock(0).now, fallback_.context().clock.rate, block_.clock(0).dt}}
                                : fallback_.select(0).crowd_rows(task_->routines->uniforms(), uniforms);
  BlockColumn before;
  if (finds_changes) copy_lane(before);

  const StepRunner::Moves moves = step_runner_.run(*routine, columns, *evaluator_.kernels, fallback_.running);
  if (moves.count == 0) return true;
  fallback_.outcome.moves += moves.count;
  fallback_.outcome.movers |= moves.rows;
  shared_leaf_ = missing;
  if (finds_changes) notify_of_movers(before, moves.rows);
  if (routine->enters_always_rules) find_leaves(moves.rows);
  return true;
}

// The rows that it leaves over stay in `running`.
void BlockInterpreter::run_compiled() {
  const CompiledCrowd& kernels = *program().compiled.kernels;
  const bool reads_world = !program().compiled.uniforms.empty();
  if (observed_ == Observed::all_records || (reads_world && !view().counts_alike())) return;
  Interpreter::Uniforms uniforms;
  const CrowdRows columns = fallback_.select(0).crowd_rows(program().compiled.uniforms, uniforms);

  // With more than one lane, the kernels leave over the agents that change state.
  const bool finds_changes = observed_ == Observed::changes && analysis_->lanes.size() == 1;
  BlockColumn before;
  if (finds_changes) copy_lane(before);

  const KeptMessages* kept = block_.first.kept;
  const bool are_alike = block_.clocks != Block::Clocks::differing && task_->ids == nullptr &&
                         (kept == nullptr || std::all_of(kept + task_->rows.first, kept + task_->rows.end(),
                                                         [](const KeptMessages& one) { return one.empty(); }));
  const bool can_run_blocks = are_alike && (!kernels.needs_avx2 || evaluator_.kernels != &portable_kernels());
  const BlockKernel without_moves = shared_leaf_ == missing ? nullptr : kernels.leaves[shared_leaf_].without_moves;
  if (const BlockKernel kernel = without_moves != nullptr ? without_moves : kernels.any_state;
      can_run_blocks && kernel != nullptr)
    run_block_kernel(kernel, columns);
  if (!fallback_.running.empty()) run_row_kernels(columns);

  if (finds_changes) notify_of_movers(before, fallback_.outcome.movers);
}

// These two are only for a chart with one lane.
void BlockInterpreter::copy_lane(BlockColumn& before) const {
  if (shared_leaf_ == missing) {
    std::copy_n(block_.column(analysis_->lanes[0].slot), block_.rows, before.words.begin());
  } else {
    std::fill_n(before.words.begin(), block_.rows, shared_leaf_);  // The column may not be in the cache.
  }
}

void BlockInterpreter::notify_of_movers(const BlockColumn& before, const Mask& movers) {
  const Word* const lane = block_.column(analysis_->lanes[0].slot);
  command::Change* next = changes_.data();
  movers.for_each([&](std::size_t row) {
    if (lane[row] != before.words[row]) *next++ = {block_.ids[row], lane[row], before.words[row]};
  });
  if (next != changes_.data()) commands.push({{}, command::NotifyOfChanges{&program().tree, {changes_.data(), next}}});
}

void BlockInterpreter::run_block_kernel(BlockKernel kernel, const CrowdRows& columns) {
  BlockColumn results;
  const Word any =
      kernel(columns, task_->rows.first, task_->rows.count, static_cast<Word>(block_.rows), results.words.data());
  const auto keep_rows_with = [&](Word result, Mask& rows) {
    if ((any & result) == 0) rows = {};
    if ((any & result) != 0) evaluator_.kernels->within(results.words.data(), {result, 1}, rows, block_.rows);
  };
  if ((any & RowResult::moved) != 0) {
    keep_rows_with(RowResult::moved, fallback_.outcome.movers = fallback_.running);
    fallback_.outcome.moves = fallback_.outcome.movers.count();
  }
  keep_rows_with(RowResult::left, fallback_.running);
}

void BlockInterpreter::run_row_kernels(CrowdRows columns) {
  const LeafKernels* const leaves = program().compiled.kernels->leaves;
  const Word* const lane = block_.column(program().compiled.lane);
  fallback_.running.for_each([&](std::size_t row) {
    const RowKernel kernel = leaves[lane[row]].row;
    if (kernel == nullptr || (block_.first.kept != nullptr && !block_.first.kept[row].empty())) return;
    columns.time.now = block_.clock(row).now;
    columns.time.dt = block_.clock(row).dt;
    const Word result = kernel(columns, row);
    if (result == RowResult::left) return;
    fallback_.running.remove(row);
    if (result != RowResult::moved) return;
    fallback_.outcome.movers.add(row);
    ++fallback_.outcome.moves;
  });
}

}  // namespace stance::detail
