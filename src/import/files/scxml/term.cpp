#include "import/files/scxml/term.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"

namespace stance::detail::scxml {
namespace {

constexpr std::size_t deepest_term = 64;

struct Operator {
  std::string_view sign;
  int precedence;
};

// Longer signs first. Those with no precedence are listed so that they are not read as shorter ones.
constexpr std::array<Operator, 23> operators{{{"===", 3}, {"!==", 3}, {"==", 3}, {"!=", 3}, {"<=", 4}, {">=", 4},
                                              {"&&", 2},  {"||", 1},  {"++", 0}, {"--", 0}, {"**", 0}, {"<<", 0},
                                              {">>", 0},  {"+=", 0},  {"-=", 0}, {"<", 4},  {">", 4},  {"+", 5},
                                              {"-", 5},   {"*", 6},   {"/", 6},  {"%", 6},  {"", 0}}};

class TermParser {
 public:
  explicit TermParser(std::string_view text) : rest_(trim(text)) {}

  Parsed run() && {
    parsed_.term = choice();
    take(";");
    if (!rest_.empty()) give_up();
    return std::move(parsed_);
  }

 private:
  bool failed() const { return !parsed_.fault.empty(); }

  Term give_up(std::string fault = {}) {
    if (failed()) return {};
    parsed_.at_fault = rest_.substr(0, std::max({word_length(rest_), next_operator().sign.size(),
                                                 rest_.empty() ? 0 : first_code_point(rest_).bytes}));
    if (fault.empty()) {
      fault = rest_.empty() ? "this expression ends too soon"
                            : "Stance cannot run the ECMAScript at " + quoted(parsed_.at_fault) +
                                  "; it reads numbers, booleans, their operators and In()";
    }
    parsed_.fault = std::move(fault);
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

  Term too_deep() {
    return give_up("this expression nests too deep: the limit is " + std::to_string(deepest_term) + " levels");
  }

  template <class... Terms>
  Term operation(std::string_view sign, Terms... operands) {
    Term term{Term::Kind::operation, std::string{sign}, {}, std::max({operands.depth...}) + 1};
    (term.operands.push_back(std::move(operands)), ...);
    return term.depth > deepest_term ? too_deep() : std::move(term);
  }

  template <class Parse>
  Term nested(Parse parse) {
    if (depth_ > deepest_term) return too_deep();
    ++depth_;
    Term term = parse();
    --depth_;
    return term;
  }

  Term choice() {
    return nested([&] {
      Term test = binary(1);
      if (!take("?")) return test;
      Term first = choice();
      return take(":") ? operation("?", std::move(test), std::move(first), choice()) : give_up();
    });
  }

  Term binary(int loosest) {
    Term left = unary();
    while (next_operator().precedence >= loosest) {
      const Operator& next = next_operator();
      advance(next.sign.size());
      left = operation(next.sign, std::move(left), binary(next.precedence + 1));
    }
    return left;
  }

  Term unary() {
    const std::string_view sign = next_operator().sign.empty() && rest_.starts_with('!') ? "!" : next_operator().sign;
    if (sign != "!" && sign != "-" && sign != "+") return atom();
    advance(1);
    return operation(sign, nested([&] { return unary(); }));
  }

  Term atom() {
    if (take("(")) {
      Term inner = choice();
      return take(")") ? std::move(inner) : give_up();
    }
    if (rest_.starts_with('\'') || rest_.starts_with('"')) return text();
    if (!rest_.empty() && (is_digit(rest_[0]) || rest_[0] == '.')) return number();
    const std::size_t length = word_length(rest_);
    const std::string_view after = trim(rest_.substr(length));
    if (rest_.starts_with("_event"))
      return give_up("Stance does not read payloads or '_event' from SCXML; keep the value in a <data>");
    if (rest_.substr(0, length) == "In" && after.starts_with('(')) return in_state();
    if (length == 0 || after.find_first_of("(.[") == 0) return give_up();
    const std::string_view name = advance(length);
    return {name == "true" || name == "false" ? Term::Kind::boolean : Term::Kind::variable, std::string{name}};
  }

  // Editors leave out the quotes.
  Term in_state() {
    advance(2);
    take("(");
    Term name = rest_.starts_with('\'') || rest_.starts_with('"')
                    ? text()
                    : Term{.text = std::string{advance(std::min(rest_.find(')'), rest_.size()))}};
    return take(")") ? Term{Term::Kind::in_state, std::string{trim(name.text)}} : give_up();
  }

  Term text() {
    Term term{Term::Kind::text};
    for (std::size_t at = 1; at < rest_.size(); ++at) {
      if (rest_[at] == rest_[0]) {
        advance(at + 1);
        return term;
      }
      if (rest_[at] != '\\') {
        term.text += rest_[at];
        continue;
      }
      const std::size_t escape =
          ++at < rest_.size() ? std::string_view{"nt\\'\""}.find(rest_[at]) : std::string_view::npos;
      if (escape == std::string_view::npos)
        return give_up("Stance reads only the escapes \\n, \\t, \\\\, \\' and \\\"");
      term.text += "\n\t\\'\""[escape];
    }
    return give_up("this quote is never closed");
  }

  Term number() {
    const auto after_digits = [&](std::size_t at) {
      return std::min(rest_.find_first_not_of("0123456789", at), rest_.size());
    };
    const std::size_t whole = after_digits(0);
    std::size_t end = rest_.substr(whole).starts_with('.') ? after_digits(whole + 1) : whole;
    if (same_name(rest_.substr(end, 1), "e")) {
      const std::size_t exponent = end + (rest_.substr(end + 1).find_first_of("+-") == 0 ? 2 : 1);
      if (exponent < rest_.size() && is_digit(rest_[exponent])) end = after_digits(exponent);
    }
    // A leading 0 may mean octal.
    if (rest_.substr(0, end) == "." || (whole > 1 && rest_[0] == '0') || word_length(rest_.substr(end)) > 0)
      return give_up();
    const std::string digits{advance(end)};
    if (end > whole) return {Term::Kind::real, digits};
    return whole_number(digits) <= 0x7FFFFFFF ? Term{Term::Kind::integer, digits}
                                              : Term{Term::Kind::real, digits + ".0"};
  }

  std::string_view rest_;
  std::size_t depth_ = 0;
  Parsed parsed_;
};

}  // namespace

Parsed parse_term(std::string_view text) { return TermParser{text}.run(); }

}  // namespace stance::detail::scxml
