#include "compiler/query_splitter.hpp"

#include <algorithm>

namespace stance::detail {

namespace {

constexpr Operand member_ids{Space::agent, 0};

}  // namespace

void QuerySplitter::split(const Query::Loop& loop) {
  std::vector<Instruction>& code = out_.code().instructions;
  const std::vector<Instruction> added{code.begin() + static_cast<std::ptrdiff_t>(loop.test.code.first), code.end()};
  code.resize(loop.test.code.first);
  columns_[loop.member.index()] = member_ids;
  query_.test = take(std::span{added}.first(loop.test.code.count), loop.test.result);
  query_.test_length = size_of(query_.mixed_code);
  query_.measure = take(std::span{added}.subspan(loop.test.code.count), loop.measure.result);
  query_.arguments = out_.add_arguments(arguments_);
  find_circle(query_.test);
}

bool QuerySplitter::depends_on_member(Operand operand) const {
  return operand.space() == Space::temporary && columns_.contains(operand.index());
}

// Turns an operand of the chart's code into one of the query: a column, or a new argument.
Operand QuerySplitter::translate(Operand operand) {
  if (operand == Operand{}) return operand;
  if (depends_on_member(operand)) return columns_.at(operand.index());
  return {Space::constant, append(arguments_, {.operand = operand})};
}

// Returns the query's operand for the result.
Operand QuerySplitter::take(std::span<const Instruction> added, Operand result) {
  std::vector<Instruction>& code = out_.code().instructions;
  std::vector<std::uint32_t> places;  // for each of `added`: how long the code was before it
  for (const Instruction& step : added) {
    places.push_back(size_of(code));
    if (!depends_on_member(step.a) && !depends_on_member(step.b) && !depends_on_member(step.c)) {
      code.push_back(step);
    } else if (!has_effect(step.op, Effect::skips)) {
      move(step);
    }
  }
  places.push_back(size_of(code));
  // A skip that was kept now has fewer instructions to pass over.
  for (std::size_t index = 0; index < added.size(); ++index) {
    if (has_effect(added[index].op, Effect::skips) && places[index + 1] > places[index])
      code[places[index]].item = places[index + 1 + added[index].item] - places[index + 1];
  }
  return translate(result);
}

// Adds an instruction to the query, and gives its result a column. Each property of `it` is read only once.
void QuerySplitter::move(Instruction instruction) {
  const auto is_same_for_all_askers = [&](Operand operand) {
    return depends_on_member(operand) ? columns_.at(operand.index()).space() == Space::agent
                                      : operand.space() == Space::literal || operand.space() == Space::constant;
  };
  const std::array operands{instruction.a, instruction.b, instruction.c};
  const bool is_shared = std::all_of(operands.begin(), operands.end(), is_same_for_all_askers);
  Operand& column = columns_[instruction.out.index()];
  column = is_shared ? Operand{Space::agent, size_of(query_.member_code) + 1}
                     : Operand{Space::temporary, size_of(query_.mixed_code)};
  instruction = {instruction.op,           column,          translate(instruction.a), translate(instruction.b),
                 translate(instruction.c), instruction.item};
  if (instruction.op == Op::read_other) {
    const Property& property = out_.code().properties[instruction.item];
    if (instruction.a != member_ids) {
      query_.reads_only_members = false;
    } else if (const auto [known, is_new] = own_properties_.try_emplace(property.key, column); !is_new) {
      column = known->second;
      return;
    }
    instruction.item = append(query_.properties, property);
  }
  (is_shared ? query_.member_code : query_.mixed_code).push_back(instruction);
}

// Looks among the parts of an `and` for `distance(...) < R`, where R and one of the points are the asker's.
void QuerySplitter::find_circle(Operand test) {
  const auto source_of = [&](Operand column, std::initializer_list<Op> ops) {
    const Instruction* source = column.space() == Space::temporary ? &query_.mixed_code[column.index()] : nullptr;
    return source != nullptr && std::find(ops.begin(), ops.end(), source->op) != ops.end() ? source : nullptr;
  };
  const auto is_askers = [](Operand operand) { return operand.space() == Space::constant || operand == Operand{}; };
  for (std::vector<Operand> parts{test}; !parts.empty() && !query_.circle;) {
    const Operand part = parts.back();
    parts.pop_back();
    if (const Instruction* both = source_of(part, {Op::logical_and})) parts.insert(parts.end(), {both->b, both->a});
    const Instruction* comparison = source_of(part, {Op::less_real, Op::at_most_real});
    const Instruction* length =
        comparison != nullptr && is_askers(comparison->b) ? source_of(comparison->a, {Op::length}) : nullptr;
    if (length == nullptr) continue;
    Query::Circle circle{{}, comparison->b};
    for (const Operand side : {length->a, length->b, length->c}) {
      const Instruction* difference = circle.axes.size() < 2 ? source_of(side, {Op::subtract_real}) : nullptr;
      if (difference == nullptr) continue;
      if (difference->a.space() == Space::agent && is_askers(difference->b))
        circle.axes.push_back({difference->a, difference->b});
      if (difference->b.space() == Space::agent && is_askers(difference->a))
        circle.axes.push_back({difference->b, difference->a});
    }
    if (!circle.axes.empty()) query_.circle = std::move(circle);
  }
}

}  // namespace stance::detail
