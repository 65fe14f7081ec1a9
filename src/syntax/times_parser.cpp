// Parses the `at` cell of an input or a test.
#include "base/text.hpp"
#include "syntax/parser.hpp"

namespace stance::detail::syntax {
namespace {

// A constant may have the keyword's name, as in `by * 2` or `after ticks`.
bool take_time_keyword(std::string_view keyword, std::string_view& text) {
  if (!same_name(text.substr(0, word_length(text)), keyword)) return false;
  const std::string_view rest = trim(text.substr(keyword.size()));
  const std::string_view next = rest.substr(0, word_length(rest));
  if ((next.empty() && !rest.starts_with('(')) || same_name(next, "tick") || same_name(next, "ticks")) return false;
  text = rest;
  return true;
}

}  // namespace

Times parse_times(std::string_view text) {
  Times times{.last = text};
  // A spreadsheet turns three dots into one character.
  for (const std::string_view dots : {"...", "..", "…"}) {
    const std::size_t place = text.find(dots);
    if (place == std::string_view::npos) continue;
    times = {Times::Kind::range, trim(text.substr(0, place)), trim(text.substr(place + dots.size()))};
    break;
  }
  if (take_time_keyword("by", times.last)) {
    times.kind = Times::Kind::by;
  } else if (!times.first && take_time_keyword("after", times.last)) {
    times.kind = Times::Kind::after;
  }
  return times;
}

}  // namespace stance::detail::syntax
