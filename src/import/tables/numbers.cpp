// Parses numbers in the formats of spreadsheets, and finds dates and numbers that the compiler would misread.
#include "import/tables/numbers.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.hpp"
#include "import/tables/state_tests.hpp"
#include "import/tables/written_names.hpp"
#include "syntax/lexer.hpp"

namespace stance::detail {
namespace {

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits{text.begin(), std::find_if_not(text.begin(), text.end(), is_digit)};
  text.remove_prefix(digits.size());
  return digits;
}

char take_one_of(std::string_view& text, std::string_view letters) {
  if (text.empty() || letters.find(text.front()) == std::string_view::npos) return 0;
  const char taken = text.front();
  text.remove_prefix(1);
  return taken;
}

bool has_digits(std::string_view text, std::size_t fewest, std::size_t most) {
  return text.size() >= fewest && text.size() <= most && is_digits(text);
}

bool is_day(std::string_view text) {
  const auto day = has_digits(text, 1, 2) ? whole_number(text).value_or(0) : 0;
  return day >= 1 && day <= 31;
}

bool is_month_name(std::string_view text) {
  constexpr std::array<std::string_view, 12> months{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                                    "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
  return std::find(months.begin(), months.end(), text) != months.end();
}

bool is_year(std::string_view text) { return has_digits(text, 2, 2) || has_digits(text, 4, 4); }

// Two numbers alone, such as `1/4`, are arithmetic and not a date.
bool is_date(std::string_view text) {
  if (text.find(' ') != std::string_view::npos) return false;
  if (!text.empty() && is_digit(text.front()) && text.ends_with("日") && text.find("月") != std::string_view::npos)
    return true;
  constexpr std::string_view marks = "-/.";
  return std::any_of(marks.begin(), marks.end(), [&](char mark) {
    if (text.find(mark) == std::string_view::npos) return false;
    const std::vector<std::string_view> parts = split(text, mark);
    if (parts.size() == 2)
      return (is_day(parts[0]) && is_month_name(parts[1])) || (is_month_name(parts[0]) && is_digits(parts[1]));
    return parts.size() == 3 && (is_day(parts[1]) || is_month_name(parts[1])) &&
           ((is_day(parts[0]) && is_year(parts[2])) || (is_year(parts[0]) && is_day(parts[2])));
  });
}

bool is_time(std::string_view text) {
  if (text.ends_with(" AM") || text.ends_with(" PM")) text.remove_suffix(3);
  if (text.find(':') == std::string_view::npos) return false;
  const std::vector<std::string_view> parts = split(text, ':');
  return std::all_of(parts.begin(), parts.end(), [](std::string_view part) { return has_digits(part, 1, 2); });
}

// Returns `1500000.5` for `1.500.000,5`. Returns nothing if the text has no thousands separators.
std::optional<std::string> without_thousands(std::string_view text) {
  const std::size_t first = text.find_first_of(" ',.");
  if (first == std::string_view::npos || !has_digits(text.substr(0, first).substr(text[0] == '-' ? 1 : 0), 1, 3))
    return std::nullopt;
  const char mark = text[first];
  std::string plain{text.substr(0, first)};
  for (text.remove_prefix(first); text.starts_with(mark); text.remove_prefix(4)) {
    if (!has_digits(text.substr(1, 3), 3, 3)) return std::nullopt;
    plain += text.substr(1, 3);
  }
  if (text.empty()) return plain;
  if ((text[0] != '.' && text[0] != ',') || !is_digits(text.substr(1))) return std::nullopt;
  return plain + '.' + std::string{text.substr(1)};
}

std::string percentage_error(std::string_view text) {
  const std::optional<FormattedNumber> number = parse_formatted_number(text);
  if (!number || !number->percent) return {};
  return quoted(text) + " is read as a percentage only when it is all of a cell; write " + number->plain();
}

std::string comma_error(std::string_view text) {
  return "the comma in " + quoted(text) +
         " is not read as part of a number here; write a decimal point, and no thousands separator";
}

// In `best Eat: hunger * 0,5`, the comma is not likely to start a choice of the state `5`.
std::string error_in_best(std::string_view text) {
  const std::vector<std::string_view> choices = split(text, ',');
  for (std::size_t index = 1; index < choices.size(); ++index) {
    const std::string_view left = choices[index - 1];
    const std::string_view right = choices[index];
    if (left.find(':') == std::string_view::npos || right.find(':') != std::string_view::npos) continue;
    const std::string_view both{left.data() + left.find(':') + 1, right.data() + right.size()};
    if (std::string message = error_in_code(both); !message.empty())
      return message + ", or a space after it if a state follows";
  }
  return {};
}

// The arguments of a function, as far as they show what its commas mean.
struct ArgumentList {
  bool is_min_or_max = false;
  bool is_choose = false;
  std::string_view joined_numbers{};  // such as `0,5`
  std::size_t commas = 0;
  bool has_spaced_comma = false;
  bool has_name = false;

  // Nobody needs two plain numbers beside a name in `min` or `max`, but `choose(n,1,2)` is usual.
  bool may_hold_decimal_comma() const {
    return !joined_numbers.empty() && commas > 1 &&
           (is_min_or_max ? has_spaced_comma || has_name : is_choose && has_spaced_comma);
  }
};

}  // namespace

std::optional<FormattedNumber> parse_formatted_number(std::string_view text) {
  if (text.empty() || text.front() > '9') return std::nullopt;  // Most cells start with a letter.
  FormattedNumber number;
  number.negative = take_one_of(text, "+-") == '-';
  number.whole = take_digits(text);
  number.mark = take_one_of(text, number.whole.empty() ? "." : ".,");
  number.fraction = take_digits(text);
  if (number.mark != 0 ? number.fraction.empty() : number.whole.empty()) return std::nullopt;
  if (const std::string_view rest = text; take_one_of(text, "eE") != 0) {
    take_one_of(text, "+-");
    if (take_digits(text).empty()) return std::nullopt;
    number.exponent = rest.substr(0, rest.size() - text.size());
  }
  number.percent = trim(text) == "%";
  if (!text.empty() && !number.percent) return std::nullopt;
  return number;
}

bool FormattedNumber::could_be_thousands() const {
  return fraction.size() == 3 && !whole.empty() && whole.size() <= 3 && whole[0] != '0' && exponent.empty();
}

std::string FormattedNumber::plain() const {
  std::string before{whole};
  std::string after{fraction};
  if (percent) {
    // The point is moved in the text, so that 7% gives exactly the same float as 0.07.
    before.insert(0, 3 - std::min<std::size_t>(before.size(), 3), '0');
    after.insert(0, before, before.size() - 2);
    before.resize(before.size() - 2);
    after.resize(std::max<std::size_t>(after.find_last_not_of('0') + 1, 1));
  }
  std::string text = (negative ? "-" : "") + before + (after.empty() ? "" : "." + after) + std::string{exponent};
  const bool may_have_rounding_error =
      whole.size() + fraction.size() >= 15 && fraction.find_first_not_of('0') != std::string_view::npos;
  const std::optional<std::string> rounded = may_have_rounding_error && !percent ? as_whole_number(text) : std::nullopt;
  return rounded && *rounded != "0" ? *rounded : text;
}

std::string error_in_amount(std::string_view text) {
  const std::size_t space = text.find(' ');
  const bool has_both =
      space != std::string_view::npos && is_date(text.substr(0, space)) && is_time(text.substr(space + 1));
  if (has_both || is_date(text)) {
    return quoted(text) + " looks like a date; format the cell as text and type it again, or put spaces around the " +
           "signs if it is arithmetic";
  }
  if (is_time(text)) return quoted(text) + " looks like a time of day; write a number, or seconds such as 90s";
  if (const std::optional<std::string> plain = without_thousands(text))
    return quoted(text) + " has thousands separators; write " + *plain;
  return error_in_code(text);
}

std::string error_in_code(std::string_view text) {
  if (text.find(',') == std::string_view::npos && text.find('%') == std::string_view::npos) return {};
  int depth = 0;
  for (Lexer lexer{text, true}; lexer.peek().kind != Token::Kind::end;) {
    const Token token = lexer.take();
    if (starts_state_test(token, lexer)) lexer.take_bracketed();
    depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    if (token.kind != Token::Kind::number) continue;
    if (lexer.take_if("%")) {
      const Token& next = lexer.peek();
      const bool has_divisor = next.kind == Token::Kind::name || next.kind == Token::Kind::number || next.is("(") ||
                               next.is("-") || next.is("+");
      if (!has_divisor) return percentage_error(lexer.since(token.text));
    } else if (depth == 0 && lexer.take_if(",") && lexer.peek().kind == Token::Kind::number) {
      lexer.take();
      const std::string_view both = lexer.since(token.text);
      if (both.find(' ') == std::string_view::npos) return comma_error(both);
    }
  }
  return {};
}

std::string warning_of_decimal_comma(std::string_view text) {
  if (text.find(',') == std::string_view::npos) return {};
  std::vector<ArgumentList> open;
  Token previous;
  for (Lexer lexer{text, true}; lexer.peek().kind != Token::Kind::end;) {
    const Token token = lexer.take();
    if (token.is("(")) {
      open.push_back({previous.is("min") || previous.is("max"), previous.is("choose")});
    } else if (token.is(")") && !open.empty()) {
      if (open.back().may_hold_decimal_comma()) {
        return "the comma in " + quoted(open.back().joined_numbers) +
               " separates two arguments here; write a decimal point if it is one number, or a space after the comma";
      }
      open.pop_back();
    } else if (token.is(",") && !open.empty()) {
      const Token& next = lexer.peek();
      const bool is_spaced = next.text.data() != token.text.data() + 1;
      ++open.back().commas;
      open.back().has_spaced_comma = open.back().has_spaced_comma || is_spaced;
      if (!is_spaced && is_digits(previous.text) && is_digits(next.text))
        open.back().joined_numbers = {previous.text.data(), next.text.data() + next.text.size()};
    } else if (token.kind == Token::Kind::name && !open.empty()) {
      open.back().has_name = true;
    }
    previous = token;
  }
  return {};
}

std::string error_in_weights(std::string_view text, bool commas_are_decimal) {
  const std::string_view best = starts_with_keyword(text, "best") ? text : std::string_view{};
  for (std::size_t colon = text.find(':'); colon != std::string_view::npos; colon = text.find(':')) {
    text = trim(text.substr(colon + 1));
    const std::size_t comma = text.find(',');
    const std::string_view weight = text.substr(0, comma);
    if (std::string message = percentage_error(weight); !message.empty()) return message;
    if (comma == std::string_view::npos || !(commas_are_decimal || weight == "0")) continue;
    const std::string_view both = text.substr(0, text.find(',', comma + 1));
    if (parse_formatted_number(both)) return comma_error(both) + ", or a space after it if a state follows";
  }
  return best.empty() ? std::string{} : error_in_best(best);
}

}  // namespace stance::detail
