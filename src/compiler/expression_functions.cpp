// The functions of the expression language.
#include <algorithm>
#include <array>
#include <bit>

#include "compiler/expression.hpp"

namespace stance::detail {
namespace {

struct Function {
  std::string_view name;
  std::size_t arguments;
  Op for_ints;
  Op for_reals;
  std::optional<Type> result;  // if not that of its arguments
};

// Those with Op::select are put together from several instructions.
constexpr std::array<Function, 12> functions{{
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
    {"clamp", 3, Op::select, Op::select, {}},
    {"if", 3, Op::select, Op::select, {}},
}};

const Function* find_function(std::string_view name) {
  const auto found = std::find_if(functions.begin(), functions.end(),
                                  [&](const Function& function) { return same_name(function.name, name); });
  return found == functions.end() ? nullptr : &*found;
}

}  // namespace

Typed ExpressionParser::function(std::string_view name) {
  if (same_name(name, "in")) return in_state(name);
  std::vector<Typed> values = arguments(same_name(name, "if"));
  const std::string_view whole = lexer_.since(name);
  const Function* function = find_function(name);
  if (function == nullptr) {
    Suggestion suggestion{name};
    for (const Function& known : functions) suggestion.consider(known.name);
    emit_.error(name, "unknown function " + quoted(name) +
                          suggestion.consider("in").text("; a call to the game is an action, and has no value"));
  }
  if (function == nullptr || lost_) return {.text = whole};
  if (values.size() != function->arguments) {
    return emit_.error(whole, quoted(name) + " takes " + counted(function->arguments, "argument") + ", not " +
                                  std::to_string(values.size()));
  }
  return function->name == "if" ? conditional(values, whole) : numeric_function(function->name, values, whole);
}

std::vector<Typed> ExpressionParser::arguments(bool conditional) {
  std::vector<Typed> values;
  lexer_.take();
  while (!lost_ && !lexer_.take_if(")")) {
    if (!values.empty() && !lexer_.take_if(",")) unexpected("',' or ')'");
    const std::uint32_t start = emit_.here();
    values.push_back(expression());
    if (conditional && values.size() > 1) {
      emit_.skip_since(start, values.size() == 2 ? Op::skip_unless : Op::skip_if, values[0]);
    }
  }
  return values;
}

Typed ExpressionParser::in_state(std::string_view name) {
  const std::string_view open = lexer_.peek().text;
  const std::optional<std::string_view> inside = lexer_.take_bracketed();
  if (!inside) return give_up(open, "this '(' is never closed");
  const StateTree& tree = emit_.program().tree;
  std::string_view path = trim(*inside);
  const bool is_quoted = path.size() > 1 && path.front() == path.back() && (path[0] == '"' || path[0] == '\'');
  if (is_quoted && tree.find(path, setting_.state) == missing) path = trim(path.substr(1, path.size() - 2));
  const StateIndex state = tree.find(path, setting_.state);
  if (state == missing) {
    emit_.error(path, emit_.errors().full() ? std::string{} : tree.explain_missing(path));
    return {.text = lexer_.since(name)};
  }
  return varying(Type::boolean, {.op = Op::in_state, .item = state}, lexer_.since(name));
}

Typed ExpressionParser::conditional(std::span<Typed> arguments, std::string_view whole) {
  const Typed test = emit_.convert(Type::boolean, arguments[0]);
  const Type type = emit_.unify(arguments.subspan(1), false, whole);
  return emit_.compute(
      type, {.op = Op::select, .a = test.operand, .b = arguments[1].operand, .c = arguments[2].operand}, whole);
}

Typed ExpressionParser::numeric_function(std::string_view name, std::span<Typed> arguments, std::string_view whole) {
  Type type = emit_.unify(arguments, true, whole);
  if (type == Type::unknown) return {.text = whole};
  if (name == "clamp") {
    arguments[1] = numeric_function("max", arguments.first(2), whole);
    return numeric_function("min", arguments.last(2), whole);
  }
  if (name == "sqrt" || name == "chance") {
    type = Type::real;
    arguments[0] = emit_.convert(type, arguments[0]);
  }
  const Function& function = *find_function(name);
  const Instruction instruction{.op = type == Type::real ? function.for_reals : function.for_ints,
                                .a = arguments.front().operand,
                                .b = arguments.back().operand};
  if (name != "chance" && name != "random") return emit_.compute(function.result.value_or(type), instruction, whole);
  check_draw(name, arguments[0], whole);
  return varying(function.result.value_or(type), instruction, whole);
}

void ExpressionParser::check_draw(std::string_view name, const Typed& first, std::string_view whole) {
  if (setting_.always) {
    emit_.error(whole, "an always row (one with a blank 'on') may not call " + std::string{name} +
                           "() in its 'if' or weights; write 'tick' or 'every 1s' in 'on'");
  }
  const std::optional<Word> odds = emit_.literal_bits(first);
  if (name == "chance" && odds && std::bit_cast<float>(*odds) > 1) {
    emit_.error(first.text,
                "a chance lies between 0 and 1, but " + quoted(first.text) + " is above 1; write 0.25 for one in four");
  }
}

}  // namespace stance::detail
