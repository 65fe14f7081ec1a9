#include "world/batch/block_evaluator.hpp"

#include <algorithm>

#include "ir/arithmetic.hpp"

namespace stance::detail {

void BlockEvaluator::bind() {
  code_ = &bench_.block.program().code;
  if (temporaries_.size() <= code_->temporaries) temporaries_.resize(code_->temporaries + 1);
}

inline Word* BlockEvaluator::column(Operand operand) {
  if (operand.space() == Space::variable) return bench_.block.column(operand.index());
  return temporaries_[operand.index()].words.data();
}

inline Source BlockEvaluator::source(Operand operand) {
  if (operand.space() == Space::literal) return {&code_->literals[operand.index()], false};
  if (operand.space() == Space::constant) return {&bench_.block.first.constants[operand.index()], false};
  return {column(operand), true};
}

inline Operation BlockEvaluator::operation(const Instruction& instruction) {
  return {instruction.op, column(instruction.out), source(instruction.a), source(instruction.b), source(instruction.c)};
}

// Unless `masked`, it may write all rows.
inline void BlockEvaluator::apply(const Operation& operation, const Selection& rows, bool masked) {
  if (rows.is_sparse()) return apply_to(operation, rows.rows());
  bench_.ahead.pass();
  bench_.kernels->apply(operation, masked && rows.count() < bench_.block.rows ? &rows.mask() : nullptr,
                        bench_.block.rows);
}

Mask BlockEvaluator::test(const Operation& operation, const Selection& rows) {
  bench_.ahead.pass();
  Mask holds = rows.mask();
  if (!rows.is_sparse()) {
    bench_.kernels->test(operation, holds, bench_.block.rows);
    return holds;
  }
  apply_to(operation, rows.rows());
  for (const std::size_t row : rows.rows()) {
    if (operation.out[row] == 0) holds.remove(row);
  }
  return holds;
}

void BlockEvaluator::fill(Word* column, Word word, const Selection& rows) {
  const Source same{&word, false};
  apply({Op::copy, column, same, same, same}, rows, true);
}

Source BlockEvaluator::value(const Expression& expression, const Selection& rows) {
  run(expression.code, rows);
  return source(expression.result);
}

Mask BlockEvaluator::where(const Expression& test, const Selection& rows) {
  // The last instruction, most often a comparison, goes straight to the mask.
  const Instruction* last = test.code.empty() ? nullptr : &test.code.of(code_->instructions).back();
  if (last != nullptr && is_pure(last->op) && last->out == test.result) {
    if (test.code.count > 1) run({test.code.first, test.code.count - 1}, rows);
    return this->test(operation(*last), rows);
  }
  const Source truth = value(test, rows);
  return this->test({Op::copy, spare_.words.data(), truth, truth, truth}, rows);
}

Mask BlockEvaluator::where(const Word* column, Range range, Mask rows) const {
  bench_.ahead.pass();
  bench_.kernels->within(column, range, rows, bench_.block.rows);
  return rows;
}

void BlockEvaluator::run(Range range, const Selection& rows) {
  for (std::uint32_t next = range.first; range.contains(next); ++next) {
    const Instruction& step = code_->instructions[next];
    if (is_pure(step.op)) {
      apply(operation(step), rows, step.out.space() == Space::variable);
    } else if (step.op == Op::skip_if || step.op == Op::skip_unless) {
      const Source truth = source(step.a);
      const Mask going_on =
          test({step.op == Op::skip_if ? Op::invert : Op::copy, spare_.words.data(), truth, truth, truth}, rows);
      if (!going_on.empty()) run({next + 1, step.item}, {going_on, bench_.block});
      next += step.item;
    } else {
      run_impure(step, rows);
    }
  }
}

void BlockEvaluator::run_impure(const Instruction& instruction, const Selection& rows) {
  if (instruction.op == Op::say && !soloist_.turn().observers.want_trace()) return;
  if (!rows.is_sparse() && read(instruction, spare_.words.data(), rows.mask())) {
    const Source result{spare_.words.data(), true};
    return apply({Op::copy, column(instruction.out), result, result, result}, rows, true);
  }
  for (const std::size_t row : rows.rows()) {
    soloist_.select(row).evaluator().run_with(instruction, temporaries_[0].words.data() + row, block_rows);
    soloist_.release(row);
  }
}

// The common ones among the instructions that look beyond their operands. False for any other.
bool BlockEvaluator::read(const Instruction& instruction, Word* out, const Mask& mask) {
  const Block& block = bench_.block;
  const Program& program = block.program();
  const Clock& clock = soloist_.turn().clock;
  const Source a = source(instruction.a);
  switch (instruction.op) {
    case Op::dt: std::fill_n(out, block.rows, word_of(clock.dt)); return true;
    case Op::int_ticks:
      if (!a.is_column) std::fill_n(out, block.rows, word_of(clock.seconds(as_int(a[0]))));
      return !a.is_column;
    case Op::elapsed:
      bench_.kernels->elapsed(out, block.wide_column(program.states[instruction.item].since), clock.now, clock.rate,
                              block.rows);
      return true;
    case Op::in_state: {
      const Range subtree = program.tree[instruction.item].subtree;
      const Word* lane = block.column(program.states[instruction.item].lanes.first);
      std::transform(lane, lane + block.rows, out, [subtree](Word leaf) { return word_of(subtree.contains(leaf)); });
      return true;
    }
    case Op::chance: bench_.kernels->chance(out, a, block.wide_column(Program::stream), mask, block.rows); return true;
    default: return false;
  }
}

}  // namespace stance::detail
