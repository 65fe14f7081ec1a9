// The functions of the expression language.
#include <algorithm>

#include "compiler/expressions.hpp"
#include "syntax/word_advice.hpp"

namespace stance::detail {
namespace {

struct Function {
  std::string_view name;
  std::size_t arguments;
  Op for_ints;
  Op for_reals;
  std::optional<Type> result;  // if it is not the type of the arguments
};

// The functions from `clamp` on are made of other operations.
constexpr std::array<Function, 14> functions{{
    {"min", 2, Op::min_int, Op::min_real, {}},
    {"max", 2, Op::max_int, Op::max_real, {}},
    {"abs", 1, Op::abs_int, Op::abs_real, {}},
    {"sign", 1, Op::sign_int, Op::sign_real, Type::integer},
    {"floor", 1, Op::copy, Op::floor, Type::integer},
    {"ceil", 1, Op::copy, Op::ceil, Type::integer},
    {"round", 1, Op::copy, Op::round, Type::integer},
    {"sqrt", 1, Op::sqrt, Op::sqrt, {}},
    {"chance", 1, Op::chance, Op::chance, Type::boolean},
    {"random", 2, Op::random_int, Op::random_real, {}},
    {"clamp", 3, Op::copy, Op::copy, {}},
    {"if", 3, Op::select, Op::select, {}},
    {"alive", 1, Op::copy, Op::copy, {}},
    {"distance", 4, Op::copy, Op::copy, {}},
}};

const Function* find_function(std::string_view name) {
  const auto found = std::find_if(functions.begin(), functions.end(),
                                  [&](const Function& function) { return same_name(function.name, name); });
  return found == functions.end() ? nullptr : &*found;
}

}  // namespace

bool ExpressionCompiler::is_function(std::string_view name) {
  const auto has_name = [&](const GroupFunction& function) { return same_name(function.name, name); };
  return find_function(name) != nullptr || same_name(name, "choose") ||
         std::any_of(group_functions.begin(), group_functions.end(), has_name);
}

Typed ExpressionCompiler::function(const syntax::Expression& node) {
  if (const Formula* formula = called_formula(node)) return read_formula(*formula, node.operands, node.text);
  if (const std::optional<Typed> result = group_function(node)) return *result;
  if (same_name(node.word, "choose")) return choose(node);
  const Function* function = find_function(node.word);
  if (!node.operands.empty() && is_group(node.operands[0])) return wrong_function(node, function != nullptr, true);
  const bool is_if = same_name(node.word, "if");
  std::vector<Typed> values;
  for (const syntax::Expression& argument : node.operands) {
    const std::uint32_t start = out_.here();
    values.push_back(lower(argument));
    if (is_if && values.size() > 1)
      out_.skip_since(start, values.size() == 2 ? Op::skip_unless : Op::skip_if, values[0]);
  }
  if (function == nullptr) return wrong_function(node, false, false);
  if (has_syntax_error_) return {};
  if (function->name == "distance") return distance(values, node.text);
  const bool takes_more = function->name == "min" || function->name == "max";
  if (values.size() < function->arguments || (values.size() > function->arguments && !takes_more)) {
    return out_.error(node.text, quoted(node.word) + " takes " + counted(function->arguments, "argument") +
                                     (takes_more ? " or more" : "") + ", not " + std::to_string(values.size()));
  }
  if (function->name == "alive") return may_look_at_others(node.text) ? read_other(values[0], {}, node.text) : Typed{};
  if (!is_if) return numeric_function(function->name, values, node.text);
  const Typed test = out_.convert(Type::boolean, values[0]);
  const Type type = out_.unify(std::span{values}.subspan(1), false, node.text);
  return out_.compute(type, {.op = Op::select, .a = test.operand, .b = values[1].operand, .c = values[2].operand});
}

// Reports a function that is unknown, or that is given a group although it takes none.
Typed ExpressionCompiler::wrong_function(const syntax::Expression& node, bool is_known, bool has_group) {
  const std::string for_groups = "; the functions of a group are count(), sum(), lowest(), highest() and pick()";
  if (is_known) return out_.error(node.word, quoted(node.word) + " takes no group" + for_groups);
  Suggestion suggestion{node.word};
  std::string hint =
      has_group ? for_groups
                : "; a call to the game is an action, and has no value; to ask the game something, declare a formula";
  if (!has_group) {
    for (const Function& known : functions) suggestion.consider(known.name);
    suggestion.consider("in").consider("choose");
    for (const Formula& formula : out_.program().formulas) suggestion.consider(formula.name);
  }
  for (const GroupFunction& known : group_functions) suggestion.consider(known.name);
  if (node.word.find('.') != std::string_view::npos)
    hint = "; only in(State) may follow a dot, and other functions take the agent as in alive(foe)";
  if (same_name(node.word, "spawn")) hint = "; 'spawn' is an action, and has no value";
  if (const Symbol* symbol = find_symbol(node.word); symbol != nullptr && symbol->kind == Symbol::Kind::formula)
    return out_.error(node.text, "the formula " + quoted(node.word) + " takes no arguments");
  const std::size_t dot = node.word.find('.');
  const std::string_view head = node.word.substr(0, dot);
  const std::string advice =
      dot != std::string_view::npos && is_group({syntax::Expression::Kind::name, head, head})
          ? advice_for_word(WordUse::after_group, node.word.substr(dot + 1), head)
          : advice_for_word(WordUse::function, node.word, has_group ? node.operands[0].word : "enemies");
  return out_.error(node.word,
                    "unknown function " + quoted(node.word) + (advice.empty() ? suggestion.text(hint) : advice));
}

Typed ExpressionCompiler::numeric_function(std::string_view name, std::span<Typed> arguments, std::string_view whole) {
  Type type = out_.unify(arguments, true, whole);
  if (type == Type::unknown) return {};
  if (name == "clamp") {
    arguments[1] = numeric_function("max", arguments.first(2), whole);
    return numeric_function("min", arguments.last(2), whole);
  }
  for (; arguments.size() > 2; arguments = arguments.subspan(1))
    arguments[1] = numeric_function(name, arguments.first(2), whole);
  if (name == "sqrt" || name == "chance") {
    type = Type::real;
    arguments[0] = out_.convert(type, arguments[0]);
  }
  const Function& function = *find_function(name);
  const Instruction instruction{.op = type == Type::real ? function.for_reals : function.for_ints,
                                .a = arguments.front().operand,
                                .b = arguments.back().operand};
  if (!has_effect(instruction.op, Effect::draws)) return out_.compute(function.result.value_or(type), instruction);
  check_draw(name, arguments[0], whole);
  return not_constant(function.result.value_or(type), instruction, whole);
}

Typed ExpressionCompiler::distance(std::span<Typed> arguments, std::string_view whole) {
  if (arguments.size() != 4 && arguments.size() != 6) {
    return out_.error(whole,
                      "'distance' takes two points, as in distance(x1, y1, x2, y2), or with z after each y; this has " +
                          counted(arguments.size(), "argument"));
  }
  for (Typed& argument : arguments) argument = out_.convert(Type::real, argument);
  const std::size_t axes = arguments.size() / 2;
  std::array<Operand, 3> sides{};
  for (std::size_t axis = 0; axis < axes; ++axis)
    sides[axis] = arithmetic('-', arguments[axes + axis], arguments[axis], whole).operand;
  return out_.compute(Type::real, {.op = Op::length, .a = sides[0], .b = sides[1], .c = sides[2]});
}

Typed ExpressionCompiler::choose(const syntax::Expression& node) {
  if (node.operands.size() < 2) {
    for (const syntax::Expression& argument : node.operands) lower(argument);
    return has_syntax_error_
               ? Typed{}
               : out_.error(node.text,
                            "'choose' takes a number and the values to choose from, as in choose(wave, 5, 8, 12)");
  }
  const auto literal = [&](std::size_t number) { return out_.literal(Type::integer, static_cast<Word>(number)); };
  std::array bounded{out_.convert(Type::integer, lower(node.operands[0])), literal(1),
                     literal(node.operands.size() - 1)};
  const Typed number = numeric_function("clamp", bounded, node.text);
  std::vector<Typed> tests;
  std::vector<Typed> values;
  for (std::size_t index = 1; index < node.operands.size(); ++index) {
    tests.push_back(comparison("==", number, literal(index), node.text));
    const std::uint32_t start = out_.here();
    values.push_back(lower(node.operands[index]));
    out_.skip_since(start, Op::skip_unless, tests.back());
  }
  const Type type = out_.unify(values, false, node.text);
  Typed chosen{type, values[0].operand};
  for (std::size_t index = 1; index < values.size(); ++index)
    chosen = out_.compute(
        type, {.op = Op::select, .a = tests[index].operand, .b = values[index].operand, .c = chosen.operand});
  return chosen;
}

void ExpressionCompiler::check_draw(std::string_view name, const Typed& first, std::string_view whole) {
  if (scope_.member) {
    out_.error(whole,
               std::string{name} +
                   "() cannot stand inside a group function, or after 'where'; put its result in a variable first");
  } else if (scope_.always) {
    out_.error(whole, "an always row (one with a blank 'on') may not call " + std::string{name} +
                          "() in its 'if' or weights; write 'tick' or 'every 1s' in 'on'");
  }
  const std::optional<Word> odds = out_.literal_bits(first);
  if (name == "chance" && odds && as_real(*odds) > 1 && (open_formulas_.empty() || is_digit(first.text[0]))) {
    out_.error(first.text,
               "a chance lies between 0 and 1, but " + quoted(first.text) + " is above 1; write 0.25 for one in four");
  }
}

}  // namespace stance::detail
