#include "backends/batch/block_evaluator.hpp"

#include <algorithm>
#include <numeric>

#include "runtime/timers.hpp"
#include "runtime/world_view.hpp"

namespace stance::detail {

void BlockEvaluator::use_code(const Code& code) {
  code_ = &code;
  if (temporaries_.size() > code.temporaries) return;
  temporaries_.resize(code.temporaries + 1);
  scalars_.resize(code.temporaries + 1);
}

void BlockEvaluator::bind(const ChartAnalysis& analysis) {
  use_code(program().code);
  reads_states_ = analysis.reads_states;
  if (last_block_of_leaf_.size() < program().tree.size()) last_block_of_leaf_.resize(program().tree.size());
  leaves_.clear();
  ++block_number_;
}

inline Word* BlockEvaluator::column(Operand operand) {
  return operand.space() == Space::agent ? block_.column(operand.index()) : temporaries_[operand.index()].words.data();
}

inline Word* BlockEvaluator::output(Operand operand) {
  if (operand.space() == Space::temporary) scalars_[operand.index()].is_set = false;
  return column(operand);
}

inline Source BlockEvaluator::source(Operand operand) {
  if (operand.space() == Space::literal) return {&code_->literals[operand.index()], false};
  if (operand.space() == Space::constant) return {&block_.first.constants[operand.index()], false};
  if (operand.space() == Space::temporary && scalars_[operand.index()].is_set)
    return {&scalars_[operand.index()].value, false};
  return {column(operand), true};
}

inline BoundInstruction BlockEvaluator::operation(const Instruction& instruction) {
  BoundInstruction bound{instruction.op, nullptr, source(instruction.a), source(instruction.b), source(instruction.c)};
  bound.out = output(instruction.out);
  return bound;
}

// Unless it is `masked`, it may also write the rows that are not selected.
inline void BlockEvaluator::apply(const BoundInstruction& operation, const Selection& rows, bool masked) {
  if (rows.is_sparse()) return apply_to(operation, rows.rows());
  prefetcher.prefetch_some();
  kernels->apply(operation, masked && rows.count() < block_.rows ? &rows.mask() : nullptr, block_.rows);
}

Mask BlockEvaluator::test(const BoundInstruction& operation, const Selection& rows) {
  prefetcher.prefetch_some();
  Mask holds = rows.mask();
  if (!rows.is_sparse()) {
    kernels->test(operation, holds, block_.rows);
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

Mask BlockEvaluator::where(const Rule& rule, const Selection& rows) {
  const std::span<const Condition> conditions = rule.conditions.of(program().conditions);
  Mask passing = conditions.empty() ? rows.mask() : where(conditions[0], rows);
  for (std::size_t next = 1; next < conditions.size() && !passing.empty(); ++next) {
    passing = where(conditions[next], {passing, block_});
  }
  return passing;
}

inline Mask BlockEvaluator::where(const Condition& condition, const Selection& rows) {
  Mask holds = where(condition.test, rows);
  if (!condition.if_true.empty() && !holds.empty()) run(condition.if_true, {holds, block_});
  if (condition.if_false.empty()) return holds;
  Mask fails = rows.mask();
  if (!(fails -= holds).empty()) run(condition.if_false, {fails, block_});
  return holds;
}

// The last instruction, which is most often a comparison, writes straight to the mask.
Mask BlockEvaluator::where(const Expression& test, const Selection& rows) {
  const Instruction* last = test.code.empty() ? nullptr : &code_->instructions[test.code.end() - 1];
  if (last == nullptr || last->out != test.result || !(is_arithmetic(last->op) || last->op == Op::timer_reached)) {
    run(test.code, rows);
    const Source truth = source(test.result);
    return this->test({Op::copy, spare_.words.data(), truth, truth, truth}, rows);
  }
  if (test.code.count > 1) run({test.code.first, test.code.count - 1}, rows);
  return last->op == Op::timer_reached ? where_reached(program().timers[last->item], rows)
                                       : this->test(operation(*last), rows);
}

Mask BlockEvaluator::where_reached(const Timer& timer, const Selection& rows) {
  Mask reached = rows.mask();
  prefetcher.prefetch_some();
  const Wide* entry_times = block_.wide_column(program().states[timer.state].entry_time);
  const Wide* marks = block_.wide_column(timer.mark);
  if (block_.clocks != Block::Clocks::differing) {
    kernels->reached(entry_times, marks, block_.clock(0).now, reached, block_.rows);
    return reached;
  }
  for (const std::size_t row : rows.rows()) {
    const double lasted = block_.clock(row).now - std::bit_cast<double>(entry_times[row]);
    if (!detail::reached(lasted, std::bit_cast<double>(marks[row]))) reached.remove(row);
  }
  return reached;
}

Mask BlockEvaluator::where(const Word* column, Range range, Mask rows) {
  prefetcher.prefetch_some();
  kernels->within(column, range, rows, block_.rows);
  return rows;
}

void BlockEvaluator::evaluate(const Expression& expression, const Selection& rows, BlockColumn& values) {
  run(expression.code, rows);
  const Source result = source(expression.result);
  values.words = {};
  apply({Op::copy, values.words.data(), result, result, result}, rows, true);
}

void BlockEvaluator::assign(Slot variable, const Expression& expression, const Selection& rows) {
  run(expression.code, rows);
  const Source result = source(expression.result);
  apply({Op::copy, block_.column(variable), result, result, result}, rows, true);
}

void BlockEvaluator::run(Range code, const Selection& rows) {
  for (std::uint32_t next = code.first; code.contains(next); ++next) {
    const Instruction& step = code_->instructions[next];
    if (is_arithmetic(step.op)) {
      apply(operation(step), rows, step.out.space() == Space::agent);
    } else if (!has_effect(step.op, Effect::only_notifies) || fallback_.context().observers.want_all_records()) {
      next += execute(next, rows);
    }
  }
}

inline bool BlockEvaluator::is_same_for_all(const Instruction& instruction) {
  const Op op = instruction.op;
  if (!has_effect(op, Effect::fixed | Effect::reads_world)) return false;
  if (op == Op::int_ticks || op == Op::real_ticks) return !source(instruction.a).is_column;
  if (op == Op::read_other) return code_->properties[instruction.item].agent != 0;
  if (op == Op::count) return fallback_.context().host.view().counts_alike();
  if (op != Op::query) return op == Op::named_agent || op == Op::get_shared;
  const std::span<const Argument> arguments = code_->queries[instruction.item]->arguments.of(code_->arguments);
  return std::none_of(arguments.begin(), arguments.end(),
                      [&](const Argument& argument) { return source(argument.value).is_column; });
}

// The interpreter works it out for one row. It holds for later blocks too, since the world stands still during a batch.
Word BlockEvaluator::value_for_all(const Instruction& instruction, const Selection& rows) {
  auto& [known, value] =
      world_values_[static_cast<std::size_t>(&instruction - code_->instructions.data()) % world_values_.size()];
  return std::exchange(known, &instruction) == &instruction ? value : value = value_for_first(instruction, rows);
}

Word BlockEvaluator::value_for_first(const Instruction& instruction, const Selection& rows) {
  const auto row = static_cast<std::uint32_t>(rows.mask().first());
  spread_operands(instruction, {row, 1});
  fallback_.select(row).run_in_batch(*code_, instruction, temporaries_[0].words.data() + row, block_rows);
  return column(instruction.out)[row];
}

inline void BlockEvaluator::set_all(Operand out, Word value, const Selection& rows) {
  if (out.space() == Space::agent) return fill(column(out), value, rows);
  scalars_[out.index()] = {value, true};
}

// The interpreter reads temporaries only from their columns.
void BlockEvaluator::spread_operands(const Instruction& instruction, Range rows) {
  code_->for_each_operand(instruction, [&](Operand operand) {
    if (operand.space() == Space::temporary && scalars_[operand.index()].is_set)
      std::fill_n(column(operand) + rows.first, rows.count, scalars_[operand.index()].value);
  });
}

// Runs an instruction that is not arithmetic, and returns how many instructions to skip after it.
std::uint32_t BlockEvaluator::execute(std::uint32_t index, const Selection& rows) {
  const Instruction& step = code_->instructions[index];
  if (is_same_for_all(step)) {
    if (rows.count() > 0) set_all(step.out, value_for_all(step, rows), rows);
    return 0;
  }
  if (step.op == Op::matches) {  // The rows that try a rule together have messages with the same events.
    if (rows.count() > 0) set_all(step.out, value_for_first(step, rows), rows);
    return 0;
  }
  if (has_effect(step.op, Effect::reads_clock | Effect::changes_clock)) {
    run_clock_operation(step, rows);
    return 0;
  }
  if (try_state_operation(step, rows) || try_read_operation(step, rows) || try_to_send(step, rows)) return 0;
  if (has_effect(step.op, Effect::skips)) {
    const Source truth = source(step.a);
    const Op goes_on = step.op == Op::skip_if ? Op::logical_not : Op::copy;
    const Mask going_on = test({goes_on, spare_.words.data(), truth, truth, truth}, rows);
    if (!going_on.empty()) run({index + 1, step.item}, {going_on, block_});
    return step.item;
  }
  if (step.op == Op::index) {
    std::iota(spare_.words.begin(), spare_.words.end(), first_index);
    const Source indices{spare_.words.data(), true};
    apply({Op::copy, output(step.out), indices, indices, indices}, rows, true);
    return 0;
  }
  if (step.op == Op::remove) {
    const Source agents = source(step.a);
    for (const std::size_t row : rows.rows())
      fallback_.context().host.execute({block_.ids[row], command::AskRemoval{{agents[row]}}});
    return 0;
  }
  spread_operands(step, {0, static_cast<std::uint32_t>(block_.rows)});
  if (step.out != Operand{}) output(step.out);
  for (const std::size_t row : rows.rows()) {
    fallback_.select(row).run_in_batch(*code_, step, temporaries_[0].words.data() + row, block_rows);
    fallback_.release(row);
  }
  return 0;
}

// Sends mail that has no fields and no `where`. Returns false for any other instruction.
bool BlockEvaluator::try_to_send(const Instruction& instruction, const Selection& rows) {
  const MailTemplate* const mail = instruction.op == Op::send ? &code_->mail_templates[instruction.item] : nullptr;
  if (mail == nullptr || !mail->arguments.empty() || mail->looped_readers != nullptr) return false;
  const Source to = source(instruction.a);
  const Source seconds = source(instruction.b);
  const Source value = source(instruction.c);
  for (const std::size_t row : rows.rows())
    commands_.push_plain_mail(block_.ids[row], *mail, {to[row]}, as_real(seconds[row]), value[row]);
  return true;
}

// A chart that changes a clock in a batch has one for each row.
void BlockEvaluator::run_clock_operation(const Instruction& instruction, const Selection& rows) {
  const Op op = instruction.op;
  if (const Source a = source(instruction.a); has_effect(op, Effect::changes_clock)) {
    for (const std::size_t row : rows.rows()) {
      AgentClock& own = block_.clock(row);
      op == Op::freeze ? own.freeze(clock(), as_real(a[row])) : own.set_timescale(as_real(a[row]));
    }
    return;
  }
  const auto read = [&](std::size_t row) {
    return word_of(op == Op::dt ? block_.clock(row).dt : block_.clock(row).timescale);
  };
  if (block_.clocks == Block::Clocks::shared || (block_.clocks == Block::Clocks::agreeing && op == Op::dt))
    return set_all(instruction.out, read(0), rows);
  Word* const out = output(instruction.out);
  for (const std::size_t row : rows.rows()) out[row] = read(row);
}

// Runs the operations on states and timers that have a faster way than the fallback. Returns false for any other.
// Batches take transitions only while no observer wants all records, so none are needed here.
inline bool BlockEvaluator::try_state_operation(const Instruction& instruction, const Selection& rows) {
  const Op op = instruction.op;
  const std::uint32_t item = instruction.item;
  const auto for_each_timer = [&](auto change) {
    const Source seconds = source(instruction.a);
    const Timer timer = program().timers[item];
    for (const std::size_t row : rows.rows()) change(block_.agent(row, nullptr), timer, clock(), as_real(seconds[row]));
  };
  // A lane that holds a parent is overwritten later in the same move. It is written only if the chart uses `in()`.
  if (op == Op::enter_state) {
    const bool is_leaf = program().tree[item].is_leaf();
    if (is_leaf) note_leaf(item);
    if (is_leaf || reads_states_) fill(lane_of(item), item, rows);
    if (const Slot slot = program().states[item].entry_time; slot != missing) {
      Wide* const times = block_.wide_column(slot);
      for (const std::size_t row : rows.rows()) times[row] = std::bit_cast<Wide>(block_.clock(row).now);
    }
  } else if (op == Op::leave_state) {
    const bool shares_lane = lane_of(item) == lane_of(program().tree[item].parent);
    if (!shares_lane || reads_states_) fill(lane_of(item), program().lane_after_exit(item), rows);
  } else if (op == Op::run_enter_rules || op == Op::run_exit_rules) {
    for (const Rule& rule : program().rules_of(item, op == Op::run_enter_rules ? Phase::enter : Phase::exit)) {
      if (rule.conditions.empty()) {
        run(rule.actions, rows);
      } else if (const Mask holds = where(rule, rows); !holds.empty()) {
        run(rule.actions, {holds, block_});
      }
    }
  } else if (op == Op::start_timer) {
    for_each_timer([](auto&&... arguments) { start_timer(arguments...); });
  } else if (op == Op::restart_timer) {
    for_each_timer([](auto&&... arguments) { restart_timer(arguments...); });
  } else if (op == Op::repeat_timer) {
    for_each_timer([](auto&&... arguments) { repeat_timer(arguments...); });
  } else if (op == Op::stop_timer) {
    for_each_timer([](auto&&... arguments) { stop_timer(arguments...); });
  } else {
    return false;
  }
  return true;
}

// Runs the common operations that read more than their operands, for a whole column at once. Returns false for any
// other operation, and if the rows are few.
bool BlockEvaluator::try_read_operation(const Instruction& instruction, const Selection& rows) {
  if (rows.is_sparse()) return false;
  const Op op = instruction.op;
  const Source a = source(instruction.a);
  Word* const out = spare_.words.data();
  if (op == Op::read_other && a.is_column) {
    fallback_.context().host.view().read(code_->properties[instruction.item], {a.words, block_.rows}, out);
  } else if (op == Op::self) {
    std::copy_n(&block_.ids->number, block_.rows, out);
  } else if (op == Op::elapsed && block_.clocks != Block::Clocks::differing) {
    const Wide* entry_times = block_.wide_column(program().states[instruction.item].entry_time);
    kernels->elapsed(out, entry_times, block_.clock(0).now, clock().rate, block_.rows);
  } else if (op == Op::int_ticks || op == Op::real_ticks) {
    const StepOp step = op == Op::int_ticks ? StepOp::int_ticks : StepOp::real_ticks;
    kernels->apply_mixed(step, {op, out, a, a, a}, {.now = 0, .rate = clock().rate, .dt = 0}, nullptr, block_.rows);
  } else if (op == Op::in_state) {
    const Range subtree = program().tree[instruction.item].subtree;
    const Word* lane = lane_of(instruction.item);
    std::transform(lane, lane + block_.rows, out, [subtree](Word leaf) { return word_of(subtree.contains(leaf)); });
  } else if (op == Op::chance) {
    kernels->chance(out, a, block_.wide_column(Schema::random_stream), rows.mask(), block_.rows);
  } else {
    return false;
  }
  const Source result{out, true};
  apply({Op::copy, output(instruction.out), result, result, result}, rows, true);
  return true;
}

}  // namespace stance::detail
