#include "backends/batch/step_runner.hpp"

#include <algorithm>

#include "base/inlining.hpp"

namespace stance::detail {

STANCE_INLINE_ALL StepRunner::Moves StepRunner::run(const Routine& routine, const CrowdRows& columns,
                                                    const Kernels& kernels, Mask on) {
  kernels_ = &kernels;
  steps_ = routine.steps;
  time_ = columns.time;
  if (temporaries_.size() < routine.temporaries * block_rows) temporaries_.resize(routine.temporaries * block_rows);
  if (waiting_.size() < steps_.size()) {
    waiting_.resize(steps_.size());
    has_waiting_.resize(steps_.size());
  }
  // No step writes to a literal, a constant or a uniform.
  const auto area = [&](Location::Base base) -> Area& { return areas_[static_cast<std::size_t>(base)]; };
  area(Location::Base::literal) = {const_cast<Word*>(routine.literals.data())};
  area(Location::Base::constant) = {const_cast<Word*>(columns.constants)};
  area(Location::Base::uniform) = {const_cast<Word*>(columns.uniforms)};
  area(Location::Base::temporary) = {reinterpret_cast<Word*>(temporaries_.data()), block_rows, true};
  area(Location::Base::word) = {columns.words, columns.stride, true};
  area(Location::Base::wide) = {reinterpret_cast<Word*>(columns.wides), columns.stride, true};

  Moves moves;
  for (std::size_t next = 0; next < steps_.size();) {
    if (std::exchange(has_waiting_[next], 0) != 0) on |= waiting_[next];
    next = run_until_jump(next, on, moves);
    if (!on.empty()) continue;
    while (next < steps_.size() && has_waiting_[next] == 0) ++next;
  }
  return moves;
}

// Runs steps for as long as the same rows are `on`, and returns the next.
inline std::size_t StepRunner::run_until_jump(std::size_t next, Mask& on, Moves& moves) {
  const Selection rows{on, block_};
  do {
    const Step& step = steps_[next++];
    if (step.kind == Step::Kind::compute) {
      compute(step, rows);
    } else if (step.kind == Step::Kind::jump_unless) {
      const Mask holds = test(step, rows);
      if (holds == on) continue;
      wait_at(step.item, on -= holds);
      on = holds;
      break;
    } else if (step.kind == Step::Kind::note_move) {
      moves.rows |= on;
      moves.count += rows.count();
    } else if (step.kind == Step::Kind::push_stamp) {
      push_stamps(step, rows);
    } else {
      if (step.kind == Step::Kind::jump) wait_at(step.item, on);
      on = {};
      break;
    }
  } while (has_waiting_[next] == 0);
  return next;
}

inline void StepRunner::wait_at(std::uint32_t target, const Mask& rows) {
  if (steps_[target].kind == Step::Kind::leave) return;
  std::exchange(has_waiting_[target], 1) != 0 ? waiting_[target] |= rows : waiting_[target] = rows;
}

inline BoundInstruction StepRunner::bind(const Step& step) const {
  return {static_cast<Op>(step.op), const_cast<Word*>(source(step.out).words), source(step.a), source(step.b),
          source(step.c)};
}

inline void StepRunner::compute(const Step& step, const Selection& rows) {
  const BoundInstruction operation = bind(step);
  const bool is_masked = step.out.base != Location::Base::temporary && rows.count() < block_.rows;
  if (is_mixed(step.op)) {
    // These gain less from vector instructions.
    if (rows.count() * 8 < block_.rows) return apply_mixed_to(step.op, operation, time_, rows.rows());
    prefetcher_.prefetch_some();
    return kernels_->apply_mixed(step.op, operation, time_, is_masked ? &rows.mask() : nullptr, block_.rows);
  }
  if (rows.is_sparse()) return apply_to(operation, rows.rows());
  prefetcher_.prefetch_some();
  kernels_->apply(operation, is_masked ? &rows.mask() : nullptr, block_.rows);
}

inline Mask StepRunner::test(const Step& step, const Selection& rows) {
  BoundInstruction operation = bind(step);
  operation.out = truths_.words.data();
  Mask holds = rows.mask();
  if (rows.is_sparse()) {
    is_mixed(step.op) ? apply_mixed_to(step.op, operation, time_, rows.rows()) : apply_to(operation, rows.rows());
    for (const std::size_t row : rows.rows()) {
      if (operation.out[row] == 0) holds.remove(row);
    }
    return holds;
  }
  prefetcher_.prefetch_some();
  if (step.op == StepOp::timer_reached) {
    kernels_->reached(operation.a.wides(), operation.b.wides(), time_.now, holds, block_.rows);
  } else if (is_mixed(step.op)) {
    kernels_->apply_mixed(step.op, operation, time_, nullptr, block_.rows);
    kernels_->within(operation.out, {1, 1}, holds, block_.rows);
  } else {
    kernels_->test(operation, holds, block_.rows);
  }
  return holds;
}

inline void StepRunner::push_stamps(const Step& step, const Selection& rows) const {
  const BoundInstruction stamps = bind(step);
  const Word count = stamps.a[0];
  const Word from = stamps.b[0];
  const Word to = stamps.c[0];
  for_each_index(rows.rows(), [first = stamps.out, stride = block_.first.stride, count, from, to](std::size_t row) {
    push_stamp(Stamps{first + row, stride}, count, from, to);
  });
}

}  // namespace stance::detail
