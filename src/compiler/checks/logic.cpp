#include "compiler/checks/logic.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "compiler/checks/moves.hpp"
#include "ir/arithmetic.hpp"

namespace stance::detail::checks {
namespace {

constexpr std::size_t most_cases = 16;  // Past these limits something is forgotten, to stay quick.
constexpr std::size_t most_bounds = 16;
constexpr double endless = std::numeric_limits<double>::infinity();

// False if the case then cannot be.
bool narrow_case(std::vector<Bounds>& known, const Bounds& added) {
  const auto same = std::find_if(known.begin(), known.end(), [&](const Bounds& old) { return old.term == added.term; });
  if (same == known.end()) {
    if (known.size() < most_bounds) known.push_back(added);
    return true;
  }
  *same = {added.term, std::max(same->low, added.low), std::min(same->high, added.high), same->or_nan && added.or_nan};
  return same->low <= same->high || same->or_nan;
}

bool compares_reals(Op op) { return op >= Op::less_real && op <= Op::unequal_real; }

// `term op limit`, or with `is_mirrored`, `limit op term`.
Test against_limit(Op op, std::uint32_t term, double limit, bool is_mirrored) {
  const bool is_real = compares_reals(op);
  const auto next = [&](double direction) {
    if (!is_real) return limit + direction;
    return static_cast<double>(std::nextafter(static_cast<float>(limit), static_cast<float>(direction * endless)));
  };
  const auto up_to = [&](double high, bool or_nan) { return Knowledge{{term, -endless, high, or_nan}}; };
  const auto from = [&](double low, bool or_nan) { return Knowledge{{term, low, endless, or_nan}}; };
  const bool is_strict = op == Op::less_int || op == Op::less_real;
  if (is_strict || op == Op::at_most_int || op == Op::at_most_real) {
    if (is_mirrored) return {from(is_strict ? next(1) : limit, false), up_to(is_strict ? limit : next(-1), is_real)};
    return {up_to(is_strict ? next(-1) : limit, false), from(is_strict ? limit : next(1), is_real)};
  }
  Test equal{Knowledge{{term, limit, limit}}, up_to(next(-1), is_real) | from(next(1), false)};
  if (op == Op::unequal || op == Op::unequal_real) std::swap(equal.holds, equal.fails);
  return equal;
}

}  // namespace

Knowledge operator&(const Knowledge& a, const Knowledge& b) {
  Knowledge both;
  both.cases_.clear();
  for (const std::vector<Bounds>& first : a.cases_) {
    for (const std::vector<Bounds>& second : b.cases_) {
      std::vector<Bounds> joined = first;
      if (!std::all_of(second.begin(), second.end(), [&](const Bounds& one) { return narrow_case(joined, one); })) {
        continue;
      }
      if (both.cases_.size() == most_cases) return a;
      both.cases_.push_back(std::move(joined));
    }
  }
  return both;
}

Knowledge operator|(const Knowledge& a, const Knowledge& b) {
  if (a.cases_.size() + b.cases_.size() > most_cases) return {};
  Knowledge either = a;
  either.cases_.insert(either.cases_.end(), b.cases_.begin(), b.cases_.end());
  return either;
}

struct Logic::Value {
  std::uint32_t term = missing;  // none if it may differ each time
  std::optional<Word> fixed{};
  std::optional<Test> test{};

  Test as_test() const {
    if (test) return *test;
    return term == missing ? Test{} : Test{Knowledge{{term, 1, 1}}, Knowledge{{term, 0, 0}}};
  }
};

std::uint32_t Logic::term(const Spelling& spelling) {
  return terms_.try_emplace(spelling, static_cast<std::uint32_t>(terms_.size())).first->second;
}

Logic::Value Logic::stored(Operand operand) {
  const std::optional<Word> fixed = fixed_bits(program_, {.result = operand});
  const Word which = operand.space() == Space::literal ? program_.code.literals[operand.index()] : operand.index();
  return {term({missing, static_cast<Word>(operand.space()), which}), fixed};
}

// A test of constants alone, such as `LEVEL > 2`, is a switch that its author may flip: it may come out either way.
Test Logic::compare(Op op, const Value& a, const Value& b) {
  if (a.term == missing || b.term == missing) return {};
  if (a.fixed.has_value() != b.fixed.has_value()) {
    const Word bits = a.fixed.value_or(b.fixed.value_or(0));
    const double limit = compares_reals(op) ? static_cast<double>(std::bit_cast<float>(bits))
                                            : static_cast<double>(static_cast<std::int32_t>(bits));
    return against_limit(op, a.fixed ? b.term : a.term, limit, a.fixed.has_value());
  }
  // The order of two terms is a term too: below 0 if the older is the smaller.
  const auto [older, newer] = std::minmax(a.term, b.term);
  const Op kind = compares_reals(op) ? Op::less_real : Op::less_int;
  return against_limit(op, term({missing, missing, static_cast<Word>(kind), older, newer}), 0, a.term != older);
}

Logic::Value Logic::work_out(const Instruction& instruction, const Value& a, const Value& b, const Value& c) {
  const Op op = instruction.op;
  if (has_effect(op, Effect::draws | Effect::calls_game) ||
      (across_moves_ && has_effect(op, Effect::reads_states | Effect::reads_time)))
    return {};
  Value value;
  if (a.term != missing && b.term != missing && c.term != missing) {
    const std::uint64_t item = op == Op::named_agent ? program_.code.names[instruction.item].key : instruction.item;
    value.term = term({static_cast<Word>(op), item, a.term, b.term, c.term});
  }
  if (op == Op::to_real && a.fixed) {
    value.fixed = Arithmetic<Op::to_real>{}(*a.fixed, 0, 0);
  } else if (op == Op::logical_and || op == Op::logical_or) {
    const Test left = a.as_test();
    const Test right = b.as_test();
    value.test = op == Op::logical_and ? Test{left.holds & right.holds, left.fails | right.fails}
                                       : Test{left.holds | right.holds, left.fails & right.fails};
  } else if (op == Op::logical_not) {
    const Test inner = a.as_test();
    value.test = Test{inner.fails, inner.holds};
  } else if (op == Op::equal || op == Op::unequal || op == Op::less_int || op == Op::at_most_int ||
             compares_reals(op)) {
    value.test = compare(op, a, b);
  }
  return value;
}

Test Logic::test_of(const Rule& row) {
  if (!row.is_guarded()) return {};
  std::map<std::uint32_t, Value> temporaries;
  Variables reads;
  const auto value_of = [&](Operand operand) {
    if (operand.space() == Space::agent) reads.insert(operand.index());
    return operand.space() == Space::temporary ? temporaries[operand.index()] : stored(operand);
  };
  for (const Instruction& instruction : row.guard.code.of(program_.code.instructions)) {
    if (instruction.out.space() != Space::temporary) continue;
    const Value a = value_of(instruction.a);
    const Value b = value_of(instruction.b);
    const Value c = value_of(instruction.c);
    temporaries[instruction.out.index()] = work_out(instruction, a, b, c);
  }
  Test test = value_of(row.guard.result).as_test();
  test.reads = std::move(reads);
  return test;
}

// A call that is not bound yet may change a variable that is not bound yet.
bool may_intervene(const Program& program, const Rule& row, const Variables& variables) {
  if (runs_cpp(program, row)) return true;
  const std::span<const Instruction> code = row.actions.of(program.code.instructions);
  return !variables.empty() && std::any_of(code.begin(), code.end(), [&](const Instruction& instruction) {
    const bool sets = instruction.out.space() == Space::agent && variables.contains(instruction.out.index());
    return sets || instruction.op == Op::call || instruction.op == Op::run_native;
  });
}

}  // namespace stance::detail::checks
