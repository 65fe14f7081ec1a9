#include "compiler/checks/guard_analysis.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "compiler/checks/rule_analysis.hpp"
#include "ir/arithmetic.hpp"
#include "stance/detail/floats.hpp"

namespace stance::detail::checks {
namespace {

constexpr std::size_t most_cases = 16;  // Past these limits the analysis forgets facts, so that it stays fast.
constexpr std::size_t most_bounds = 16;
constexpr double infinity = std::numeric_limits<double>::infinity();

// Adds bounds to a case. Returns false if the case then contradicts itself.
bool narrow_case(std::vector<Bounds>& known, const Bounds& added) {
  const auto same = std::find_if(known.begin(), known.end(), [&](const Bounds& old) { return old.term == added.term; });
  if (same == known.end()) {
    if (known.size() < most_bounds) known.push_back(added);
    return true;
  }
  *same = {added.term, larger(same->low, added.low), smaller(same->high, added.high), same->or_nan && added.or_nan};
  return same->low <= same->high || same->or_nan;
}

bool compares_reals(Op op) { return op >= Op::less_real && op <= Op::unequal_real; }

// The facts of `term op limit` or, with `is_mirrored`, of `limit op term`.
GuardFacts against_limit(Op op, std::uint32_t term, double limit, bool is_mirrored) {
  const bool is_real = compares_reals(op);
  const auto next = [&](double direction) {
    if (!is_real) return limit + direction;
    return static_cast<double>(::nextafterf(static_cast<float>(limit), static_cast<float>(direction * infinity)));
  };
  const auto up_to = [&](double high, bool or_nan) { return Constraints{{term, -infinity, high, or_nan}}; };
  const auto from = [&](double low, bool or_nan) { return Constraints{{term, low, infinity, or_nan}}; };
  const bool is_strict = op == Op::less_int || op == Op::less_real;
  if (is_strict || op == Op::at_most_int || op == Op::at_most_real) {
    if (is_mirrored) return {from(is_strict ? next(1) : limit, false), up_to(is_strict ? limit : next(-1), is_real)};
    return {up_to(is_strict ? next(-1) : limit, false), from(is_strict ? limit : next(1), is_real)};
  }
  GuardFacts equal{Constraints{{term, limit, limit}}, up_to(next(-1), is_real) | from(next(1), false)};
  if (op == Op::unequal || op == Op::unequal_real) std::swap(equal.holds, equal.fails);
  return equal;
}

// It is equal for queries that do the same with their arguments.
std::uint64_t hash_of_query(const Query& query) {
  std::uint64_t hash = query.group.key;
  const auto add = [&](std::uint64_t part) { hash = mix(hash) + part; };
  const auto add_operands = [&](std::initializer_list<Operand> operands) {
    for (const Operand operand : operands) add(std::bit_cast<std::uint32_t>(operand));
  };
  add(static_cast<std::uint64_t>(query.kind));
  add_operands({query.test, query.measure});
  for (const std::vector<Instruction>* code : {&query.member_code, &query.mixed_code}) {
    add(code->size());
    for (const Instruction& step : *code) {
      add(static_cast<std::uint64_t>(step.op));
      add(step.op == Op::read_other ? query.properties[step.item].key : step.item);
      add_operands({step.a, step.b, step.c});
    }
  }
  return hash;
}

// The variable that an instruction sets, or `missing`.
std::uint32_t variable_set_by(const Instruction& instruction) {
  if (instruction.op == Op::set_timescale) return own_timescale;
  if (instruction.op == Op::set_shared) return first_shared_variable + instruction.item;
  return instruction.out.space() == Space::agent ? instruction.out.index() : missing;
}

}  // namespace

Constraints operator&(const Constraints& a, const Constraints& b) {
  Constraints both;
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

Constraints operator|(const Constraints& a, const Constraints& b) {
  if (a.cases_.size() + b.cases_.size() > most_cases) return {};
  Constraints either = a;
  either.cases_.insert(either.cases_.end(), b.cases_.begin(), b.cases_.end());
  return either;
}

struct GuardAnalysis::Value {
  std::uint32_t term = missing;  // `missing` if the value may differ each time
  std::optional<Word> fixed{};
  std::optional<GuardFacts> test{};

  GuardFacts as_test() const {
    if (test) return *test;
    return term == missing ? GuardFacts{} : GuardFacts{Constraints{{term, 1, 1}}, Constraints{{term, 0, 0}}};
  }
};

std::uint32_t GuardAnalysis::term(const TermKey& key) {
  return terms_.try_emplace(key, static_cast<std::uint32_t>(terms_.size())).first->second;
}

GuardAnalysis::Value GuardAnalysis::stored(Operand operand) {
  const std::optional<Word> fixed = constant_bits(program_, {.result = operand});
  const Word which = operand.space() == Space::literal ? program_.code.literals[operand.index()] : operand.index();
  return {term({missing, static_cast<Word>(operand.space()), which}), fixed};
}

// A test of constants alone, such as `LEVEL > 2`, is a switch that its author may flip: it may come out either way.
GuardFacts GuardAnalysis::compare(Op op, const Value& a, const Value& b) {
  if (a.term == missing || b.term == missing) return {};
  if (a.fixed.has_value() != b.fixed.has_value()) {
    const Word bits = a.fixed.value_or(b.fixed.value_or(0));
    const double limit = compares_reals(op) ? static_cast<double>(std::bit_cast<float>(bits))
                                            : static_cast<double>(static_cast<std::int32_t>(bits));
    if (compares_reals(op)) real_terms_.insert(a.fixed ? b.term : a.term);
    return against_limit(op, a.fixed ? b.term : a.term, limit, a.fixed.has_value());
  }
  // The order of two terms is a term too. It is below 0 if the term with the lower number is the smaller.
  const auto [older, newer] = std::minmax(a.term, b.term);
  const Op kind = compares_reals(op) ? Op::less_real : Op::less_int;
  return against_limit(op, term({missing, missing, static_cast<Word>(kind), older, newer}), 0, a.term != older);
}

// Most items are indices in a table that has an entry for each use. This number is the same for equal uses.
std::uint64_t GuardAnalysis::identity_of_item(const Instruction& instruction) const {
  const Code& code = program_.code;
  const std::uint32_t item = instruction.item;
  if (instruction.op == Op::named_agent) return code.names[item].key;
  if (instruction.op == Op::read_other) return code.properties[item].key;
  if (instruction.op == Op::count) return code.groups[item].key;
  if (instruction.op == Op::query) return hash_of_query(*code.queries[item]);
  if (instruction.op != Op::field || code.fields[item].tags.empty()) return item;
  std::uint64_t hash = code.fields[item].key;
  for (const Word tag : code.fields[item].tags) hash = mix(hash) + tag;
  return hash;
}

bool GuardAnalysis::may_differ_each_time(const Instruction& instruction) const {
  const Op op = instruction.op;
  if (has_effect(op, Effect::draws | Effect::calls_game)) return true;
  if (op == Op::query && program_.code.queries[instruction.item]->loop) return true;
  // Such a formula stands in for a function of the game.
  if (op == Op::copy && instruction.a.space() == Space::literal) return true;
  if (!spans_transitions_) return false;
  // The agent that is asked about its state may be this one.
  const auto is_state = [](const Property& property) { return property.kind == Property::Kind::state; };
  if (op == Op::read_other) return is_state(program_.code.properties[instruction.item]);
  if (op != Op::query) return has_effect(op, Effect::reads_states | Effect::reads_time);
  const std::vector<Property>& properties = program_.code.queries[instruction.item]->properties;
  return std::any_of(properties.begin(), properties.end(), is_state);
}

GuardAnalysis::Value GuardAnalysis::evaluate(const Instruction& instruction, const Value& a, const Value& b,
                                             const Value& c) {
  const Op op = instruction.op;
  if (may_differ_each_time(instruction)) return {};
  Value value;
  if (a.term != missing && b.term != missing && c.term != missing) {
    value.term = term({static_cast<Word>(op), identity_of_item(instruction), a.term, b.term, c.term});
  }
  if (op == Op::to_real && a.fixed) {
    value.fixed = Arithmetic<Op::to_real>{}(*a.fixed, 0, 0);
  } else if (op == Op::logical_and || op == Op::logical_or) {
    const GuardFacts left = a.as_test();
    const GuardFacts right = b.as_test();
    value.test = op == Op::logical_and ? GuardFacts{left.holds & right.holds, left.fails | right.fails}
                                       : GuardFacts{left.holds | right.holds, left.fails & right.fails};
  } else if (op == Op::logical_not) {
    const GuardFacts inner = a.as_test();
    value.test = GuardFacts{inner.fails, inner.holds};
  } else if (op == Op::equal || op == Op::unequal || op == Op::less_int || op == Op::at_most_int ||
             compares_reals(op)) {
    value.test = compare(op, a, b);
  }
  return value;
}

GuardFacts GuardAnalysis::facts_of(const Rule& rule) {
  if (!rule.is_guarded()) return {};
  std::map<std::uint32_t, Value> temporaries;
  Variables reads;
  const auto value_of = [&](Operand operand) {
    if (operand.space() == Space::agent) reads.insert(operand.index());
    return operand.space() == Space::temporary ? temporaries[operand.index()] : stored(operand);
  };
  // All the arguments of a query become one term.
  const auto value_of_arguments = [&](const Query& query) {
    Value all = stored({});
    for (const Argument& argument : query.arguments.of(program_.code.arguments)) {
      const std::uint32_t next = value_of(argument.value).term;
      const bool is_known = all.term != missing && next != missing;
      all = {is_known ? term({missing, missing, missing, all.term, next}) : missing};
    }
    return all;
  };
  for (const Instruction& instruction : rule.guard.code.of(program_.code.instructions)) {
    if (instruction.out.space() != Space::temporary) continue;
    const Op op = instruction.op;
    if (has_effect(op, Effect::reads_clock)) reads.insert(own_timescale);
    if (op == Op::get_shared) reads.insert(first_shared_variable + instruction.item);
    if (op == Op::read_other || op == Op::count || op == Op::query) reads.insert(other_agents);
    const Value a =
        op == Op::query ? value_of_arguments(*program_.code.queries[instruction.item]) : value_of(instruction.a);
    const Value b = value_of(instruction.b);
    const Value c = value_of(instruction.c);
    temporaries[instruction.out.index()] = evaluate(instruction, a, b, c);
  }
  GuardFacts test = value_of(rule.guard.result).as_test();
  test.reads = std::move(reads);
  return test;
}

Variables variables_set_by(const Program& program, Range actions) {
  Variables variables;
  for (const Instruction& instruction : actions.of(program.code.instructions))
    variables.insert(variable_set_by(instruction));
  variables.erase(missing);
  return variables;
}

bool may_set(const Program& program, Range actions, const Variables& variables) {
  const bool looks_at_agents = variables.contains(other_agents);
  const std::span<const Instruction> code = actions.of(program.code.instructions);
  return std::any_of(code.begin(), code.end(), [&](const Instruction& instruction) {
    // `self.hp` and `sum(all, it.hp)` follow the agent's own `hp`, and `count(all)` follows a spawn.
    if (looks_at_agents && (instruction.out.space() == Space::agent || instruction.op == Op::spawn)) return true;
    const std::uint32_t variable = variable_set_by(instruction);
    return variable != missing && variables.contains(variable);
  });
}

// The game may later bind both the call and the variable, so even an unbound call may change the variable.
bool may_change(const Program& program, const Rule& rule, const Variables& variables) {
  if (runs_cpp(program, rule) || may_set(program, rule.actions, variables)) return true;
  const std::span<const Instruction> code = rule.actions.of(program.code.instructions);
  return !variables.empty() && std::any_of(code.begin(), code.end(), [&](const Instruction& instruction) {
    return instruction.op == Op::call || instruction.op == Op::run_native;
  });
}

}  // namespace stance::detail::checks
