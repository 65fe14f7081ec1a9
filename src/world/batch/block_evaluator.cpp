#include "world/batch/block_evaluator.hpp"

#include "step/operations.hpp"

namespace stance::detail {

Word* BlockEvaluator::column(Operand operand) {
  if (operand.space() == Space::variable) return bench_.block.column(operand.index());
  return temporaries_[operand.index()].words.data();
}

Source BlockEvaluator::source(Operand operand, Strip& strip) {
  const Block& block = bench_.block;
  if (operand.space() == Space::variable || operand.space() == Space::temporary) return {column(operand), strip_rows};
  const Word* words = operand.space() == Space::literal ? block.program().code.literals.data() : block.first.constants;
  strip.fill(words[operand.index()]);
  return {strip.data(), 0};
}

void BlockEvaluator::fill(Word* column, Word word, const Mask& mask) {
  strips_[0].fill(word);
  const Source same{strips_[0].data(), 0};
  apply(Op::copy, column, same, same, same, mask, true);
}

void BlockEvaluator::fill(Wide* column, double time, const Mask& mask) const {
  const auto bits = std::bit_cast<Wide>(time);
  if (mask.sparse()) return mask.for_each([&](std::size_t row) { column[row] = bits; });
  bench_.kernels->fill(column, bits, mask.words(), bench_.block.rows);
}

// Unless `masked`, it may write all rows.
bool BlockEvaluator::apply(Op op, Word* out, const Source& a, const Source& b, const Source& c, const Mask& mask,
                           bool masked) {
  bench_.look_ahead();
  if (mask.sparse()) return bench_.kernels->apply_to(op, out, a, b, c, mask.rows());
  const bool is_whole = !masked || mask.count() == bench_.block.rows;
  return bench_.kernels->apply(op, out, a, b, c, is_whole ? nullptr : mask.words(), bench_.block.rows);
}

Source BlockEvaluator::value(const Expression& expression, const Mask& mask) {
  run(expression.code, mask);
  return source(expression.result, strips_[0]);
}

void BlockEvaluator::run(Range range, const Mask& mask) {
  const Code& code = bench_.block.program().code;
  if (temporaries_.size() < code.temporaries) temporaries_.resize(code.temporaries);
  for (std::uint32_t next = range.first; range.contains(next); ++next) {
    const Instruction& step = code.instructions[next];
    if (step.op != Op::skip_if && step.op != Op::skip_unless) {
      run_one(step, mask);
      continue;
    }
    Mask going_on{bench_};
    going_on.narrow(mask, source(step.a, strips_[0]), step.op == Op::skip_unless);
    if (!going_on.empty()) run({next + 1, step.item}, going_on);
    next += step.item;
  }
}

void BlockEvaluator::run_one(const Instruction& instruction, const Mask& mask) {
  if (is_action(instruction.op)) return run_row_by_row(instruction, mask);
  Word* out = column(instruction.out);
  const bool is_variable = instruction.out.space() == Space::variable;
  const Source a = source(instruction.a, strips_[0]);
  const Source b = source(instruction.b, strips_[1]);
  const Source c = instruction.op == Op::select ? source(instruction.c, strips_[2]) : a;
  if (apply(instruction.op, out, a, b, c, mask, is_variable)) return;
  Word* result = bench_.scratch.push();
  if (!mask.sparse() && read(instruction, result, mask)) {
    const Source computed{result, strip_rows};
    apply(Op::copy, out, computed, computed, computed, mask, is_variable);
  } else {
    run_row_by_row(instruction, mask);
  }
  bench_.scratch.pop();
}

// The common ones among the instructions that look beyond their operands. False for any other.
bool BlockEvaluator::read(const Instruction& instruction, Word* out, const Mask& mask) {
  const Block& block = bench_.block;
  const Program& program = block.program();
  const Clock& clock = soloist_.turn().clock;
  const Source a = source(instruction.a, strips_[0]);
  switch (instruction.op) {
    case Op::dt: std::fill_n(out, block.rows, word_of(clock.dt)); return true;
    case Op::int_ticks:
      if (a.step != 0) return false;
      std::fill_n(out, block.rows, word_of(clock.seconds(as_int(a.words[0]))));
      return true;
    case Op::elapsed:
      bench_.kernels->elapsed(out, block.wide_column(program.states[instruction.item].since), clock.now, clock.rate,
                              block.rows);
      return true;
    case Op::in_state:
      bench_.kernels->within(out, mask.words(), block.column(program.states[instruction.item].lanes.first),
                             program.tree[instruction.item].subtree, true, block.rows);
      return true;
    case Op::chance:
      bench_.kernels->chance(out, a, block.wide_column(Program::stream), mask.words(), block.rows);
      return true;
    default: return false;
  }
}

void BlockEvaluator::run_row_by_row(const Instruction& instruction, const Mask& mask) {
  if (instruction.op == Op::say && !soloist_.turn().observers.want_trace()) return;
  mask.for_each([&](std::size_t row) {
    Word* temporaries = temporaries_.empty() ? nullptr : temporaries_[0].words.data() + row;
    soloist_.select(row).evaluator().run_with(instruction, temporaries, block_rows);
    soloist_.release(row);
  });
}

}  // namespace stance::detail
