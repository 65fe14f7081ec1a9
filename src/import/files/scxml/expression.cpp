// Parses an ECMAScript expression by precedence climbing.
#include "import/files/scxml/expression.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "import/scxml_draft.hpp"

namespace stance::detail::scxml {
namespace {

constexpr std::size_t max_expression_depth = 64;

struct Operator {
  std::string_view sign;
  int precedence;
};

// Longer signs come first. Unsupported operators have precedence 0, and are listed so that they are not read as shorter
// ones.
constexpr std::array<Operator, 23> operators{{{"===", 3}, {"!==", 3}, {"==", 3}, {"!=", 3}, {"<=", 4}, {">=", 4},
                                              {"&&", 2},  {"||", 1},  {"++", 0}, {"--", 0}, {"**", 0}, {"<<", 0},
                                              {">>", 0},  {"+=", 0},  {"-=", 0}, {"<", 4},  {">", 4},  {"+", 5},
                                              {"-", 5},   {"*", 6},   {"/", 6},  {"%", 6},  {"", 0}}};

class ExpressionParser {
 public:
  explicit ExpressionParser(std::string_view text) : rest_(trim(text)) {}

  ParseResult run() && {
    parsed_.expression = conditional();
    take(";");
    if (!rest_.empty()) fail();
    return std::move(parsed_);
  }

 private:
  bool failed() const { return !parsed_.error.empty(); }

  Expression fail(std::string error = {}) {
    if (failed()) return {};
    parsed_.error_at = rest_.substr(0, std::max({word_length(rest_), next_operator().sign.size(),
                                                 rest_.empty() ? 0 : first_code_point(rest_).bytes}));
    if (error.empty()) {
      error = rest_.empty() ? "this expression ends too soon"
                            : "Stance cannot run the ECMAScript at " + quoted(parsed_.error_at) +
                                  "; it reads numbers, booleans, their operators and In()";
    }
    parsed_.error = std::move(error);
    rest_ = {};
    return {};
  }

  std::string_view advance(std::size_t bytes) {
    const std::string_view taken = rest_.substr(0, bytes);
    rest_ = trim(rest_.substr(bytes));
    return taken;
  }

  bool take(std::string_view sign) { return rest_.starts_with(sign) && !advance(sign.size()).empty(); }

  const Operator& next_operator() const {
    return *std::find_if(operators.begin(), operators.end(),
                         [&](const Operator& known) { return rest_.starts_with(known.sign); });
  }

  Expression too_deep() {
    return fail("this expression nests too deep: the limit is " + std::to_string(max_expression_depth) + " levels");
  }

  template <class... Terms>
  Expression operation(std::string_view sign, Terms... operands) {
    Expression expression{Expression::Kind::operation, std::string{sign}, {}, std::max({operands.depth...}) + 1};
    (expression.operands.push_back(std::move(operands)), ...);
    return expression.depth > max_expression_depth ? too_deep() : std::move(expression);
  }

  template <class Parse>
  Expression nested(Parse parse) {
    if (depth_ > max_expression_depth) return too_deep();
    ++depth_;
    Expression expression = parse();
    --depth_;
    return expression;
  }

  Expression conditional() {
    return nested([&] {
      Expression test = binary(1);
      if (!take("?")) return test;
      Expression first = conditional();
      return take(":") ? operation("?", std::move(test), std::move(first), conditional()) : fail();
    });
  }

  Expression binary(int min_precedence) {
    Expression left = unary();
    while (next_operator().precedence >= min_precedence) {
      const Operator& next = next_operator();
      advance(next.sign.size());
      left = operation(next.sign, std::move(left), binary(next.precedence + 1));
    }
    return left;
  }

  Expression unary() {
    const std::string_view sign = next_operator().sign.empty() && rest_.starts_with('!') ? "!" : next_operator().sign;
    if (sign != "!" && sign != "-" && sign != "+") return atom();
    advance(1);
    return operation(sign, nested([&] { return unary(); }));
  }

  Expression atom() {
    if (take("(")) {
      Expression inner = conditional();
      return take(")") ? std::move(inner) : fail();
    }
    if (rest_.starts_with('\'') || rest_.starts_with('"')) return text();
    if (!rest_.empty() && (is_digit(rest_[0]) || rest_[0] == '.')) return number();
    const std::size_t length = word_length(rest_);
    const std::string_view after = trim(rest_.substr(length));
    if (rest_.starts_with("_event")) return event_field();
    if (rest_.substr(0, length) == "In" && after.starts_with('(')) return in_state();
    if (length == 0 || after.find_first_of("(.[") == 0) return fail();
    const std::string_view name = advance(length);
    return {name == "true" || name == "false" ? Expression::Kind::boolean : Expression::Kind::variable,
            std::string{name}};
  }

  // Reads `_event.data`, `_event.data.x` or `_event.data['x']`.
  Expression event_field() {
    if (!rest_.starts_with(event_data) || word_length(rest_.substr(event_data.size())) > 0)
      return fail("of '_event', Stance reads only '_event.data' and its fields, such as '_event.data.x'");
    Expression field{Expression::Kind::variable, std::string{advance(event_data.size())}};
    std::string name;
    if (take(".")) {
      name = advance(word_length(rest_));
    } else if (!take("[")) {
      return field;
    } else if (rest_.find_first_of("'\"") == 0) {
      name = text().text;
      if (!take("]")) return fail();
    }
    if (name.empty() || word_length(name) != name.size()) return fail();
    field.text += "." + name;
    return field;
  }

  // Some editors omit the quotes around the state's id, so they are optional.
  Expression in_state() {
    advance(2);
    take("(");
    Expression name = rest_.starts_with('\'') || rest_.starts_with('"')
                          ? text()
                          : Expression{.text = std::string{advance(std::min(rest_.find(')'), rest_.size()))}};
    return take(")") ? Expression{Expression::Kind::in_state, std::string{trim(name.text)}} : fail();
  }

  Expression text() {
    Expression expression{Expression::Kind::text};
    for (std::size_t at = 1; at < rest_.size(); ++at) {
      if (rest_[at] == rest_[0]) {
        advance(at + 1);
        return expression;
      }
      if (rest_[at] != '\\') {
        expression.text += rest_[at];
        continue;
      }
      const std::size_t escape =
          ++at < rest_.size() ? std::string_view{"nt\\'\""}.find(rest_[at]) : std::string_view::npos;
      if (escape == std::string_view::npos) return fail("Stance reads only the escapes \\n, \\t, \\\\, \\' and \\\"");
      expression.text += "\n\t\\'\""[escape];
    }
    return fail("this quote is never closed");
  }

  Expression number() {
    const auto after_digits = [&](std::size_t at) {
      return std::min(rest_.find_first_not_of("0123456789", at), rest_.size());
    };
    const std::size_t whole = after_digits(0);
    std::size_t end = rest_.substr(whole).starts_with('.') ? after_digits(whole + 1) : whole;
    if (same_name(rest_.substr(end, 1), "e")) {
      const std::size_t exponent = end + (rest_.substr(end + 1).find_first_of("+-") == 0 ? 2 : 1);
      if (exponent < rest_.size() && is_digit(rest_[exponent])) end = after_digits(exponent);
    }
    // A leading 0 is refused, because it may mean an octal number.
    if (rest_.substr(0, end) == "." || (whole > 1 && rest_[0] == '0') || word_length(rest_.substr(end)) > 0)
      return fail();
    const std::string digits{advance(end)};
    if (end > whole) return {Expression::Kind::real, digits};
    return whole_number(digits) <= 0x7FFFFFFF ? Expression{Expression::Kind::integer, digits}
                                              : Expression{Expression::Kind::real, digits + ".0"};
  }

  std::string_view rest_;
  std::size_t depth_ = 0;
  ParseResult parsed_;
};

}  // namespace

bool suits_any_model(const ParseResult& parsed) {
  const auto is_literal = [](const Expression& part) {
    return part.kind != Expression::Kind::operation && part.kind != Expression::Kind::variable;
  };
  const auto is_not_logic = [](const Expression& part) {
    return part.kind != Expression::Kind::in_state && part.kind != Expression::Kind::boolean && !part.is("!", 1) &&
           !part.is("&&", 2) && !part.is("||", 2);
  };
  const Expression& whole = parsed.expression;
  return parsed.error.empty() &&
         (is_literal(whole.is("-", 1) ? whole.operands[0] : whole) || !has_part(whole, is_not_logic));
}

bool is_number_or_boolean(const ParseResult& parsed) {
  return parsed.error.empty() && !has_part(parsed.expression, [](const Expression& part) {
           return part.kind == Expression::Kind::text ||
                  (part.kind == Expression::Kind::variable && (part.text == "null" || part.text == "undefined"));
         });
}

ParseResult parse_expression(std::string_view text) { return ExpressionParser{text}.run(); }

}  // namespace stance::detail::scxml
