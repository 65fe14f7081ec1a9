// Replaces curly quotes, full-width characters and typeset signs by their ASCII forms.
#include "import/tables/punctuation.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "import/tables/unicode.hpp"

namespace stance::detail {
namespace {

constexpr std::array<std::pair<char32_t, std::string_view>, 9> typeset_signs{{{U'。', "."},
                                                                              {U'−', "-"},
                                                                              {U'–', "-"},
                                                                              {U'—', "-"},
                                                                              {U'×', "*"},
                                                                              {U'÷', "/"},
                                                                              {U'≤', "<="},
                                                                              {U'≥', ">="},
                                                                              {U'≠', "!="}}};

// Autocorrect often turns a quote the wrong way, and the closing quote of German is the opening quote of English. So
// some quotes both open and close.
struct QuoteStyle {
  std::u32string_view openers;
  std::u32string_view closers;
  char32_t straight;
};

constexpr std::array<QuoteStyle, 5> quote_styles{{
    {U"\"“”„＂", U"”“＂", U'"'},
    {U"'‘’‚＇", U"’‘＇", U'\''},
    {U"「", U"」", U'」'},
    {U"『", U"』", U'』'},
    {U"«»", U"»«", U'»'},
}};

bool is_among(char32_t letter, std::u32string_view letters) {
  return letters.find(letter) != std::u32string_view::npos;
}

// Moves one character from the front of the text to `plain`, in its ASCII form if it has one.
void move_character(std::string_view& text, std::string& plain, bool in_name) {
  const CodePoint next = first_code_point(text);
  const char32_t letter = next.value;
  const auto sign = std::find_if(typeset_signs.begin(), typeset_signs.end(),
                                 [&](const auto& entry) { return entry.first == letter; });
  if (letter >= U'！' && letter <= U'～' && !(in_name && is_among(letter, U"（）"))) {
    plain += static_cast<char>(letter - U'！' + U'!');
  } else if (is_wide_space(letter)) {
    plain += ' ';
  } else if (letter == U'、') {
    plain += ',';
  } else if (sign != typeset_signs.end() && !in_name) {
    plain += sign->second;
  } else if (!is_stray(letter, plain)) {
    plain += text.substr(0, next.bytes);
  }
  text.remove_prefix(next.bytes);
}

// Whether the text, after any leading space, ends or continues with one of `stops`.
bool stops_at(std::string_view text, std::u32string_view stops) {
  while (!text.empty()) {
    const CodePoint next = first_code_point(text);
    const bool is_gap = is_among(next.value, U" \t") || is_wide_space(next.value) || is_invisible(next.value);
    if (!is_gap) return is_among(next.value, stops);
    text.remove_prefix(next.bytes);
  }
  return true;
}

// Returns where the quoted text ends. A curly quote ends it only where an action or an argument can end, and only if
// that quote does not close a quotation inside the text.
std::size_t closing_quote(std::string_view text, char32_t opener, const QuoteStyle& style) {
  if (opener == style.straight && opener < 0x80) {
    if (const std::size_t at = text.find(static_cast<char>(opener)); at != std::string_view::npos) return at;
  }
  std::size_t straight = std::string_view::npos;
  int depth = 0;
  for (std::size_t at = 0; at < text.size();) {
    const CodePoint next = first_code_point(text.substr(at));
    const std::string_view after = text.substr(at + next.bytes);
    const bool closer = is_among(next.value, style.closers);
    const bool nests = next.value == opener && is_among(opener, U"“„‘「『«");
    if (nests && !(closer && stops_at(after, U";；\n"))) {
      ++depth;
    } else if (closer && depth > 0) {
      --depth;
    } else if ((closer || next.value == style.straight) && stops_at(after, U";；\n,，、)）")) {
      if (closer) return at;
      straight = std::min(straight, at);
    }
    at += next.bytes;
  }
  return straight;
}

bool ends_with_word(std::string_view text, std::string_view word) {
  text = trim(text);
  if (text.size() < word.size() || !same_name(text.substr(text.size() - word.size()), word)) return false;
  text.remove_suffix(word.size());
  return text.empty() ||
         (is_plain_ascii(text.substr(text.size() - 1)) && word_length(text.substr(text.size() - 1)) == 0);
}

// Moves the argument of `in(`, up to the parenthesis that closes it.
void move_state_name(std::string_view& text, std::string& plain) {
  for (int depth = 0; !text.empty() && !text.starts_with(')'); move_character(text, plain, true)) {
    if (text.starts_with("（")) ++depth;
    if (text.starts_with("）") && --depth < 0) return;
  }
}

void move_unquoted(std::string_view& text, std::string& plain) {
  const bool asks_for_state = (text.starts_with('(') || text.starts_with("（")) && ends_with_word(plain, "in");
  move_character(text, plain, false);
  if (asks_for_state) move_state_name(text, plain);
}

std::string normalize_expression(std::string_view text) {
  std::string plain;
  while (!text.empty()) move_unquoted(text, plain);
  return plain;
}

// Normalizes only the parts of a `say` text that are between braces, because they are expressions.
std::string normalize_speech(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const bool doubled = text.starts_with("{{");
    const std::size_t close = text.starts_with('{') && !doubled ? text.find('}') : 0;
    const std::string_view piece = text.substr(0, doubled ? 2 : std::max<std::size_t>(close, 1));
    plain += close == 0 || close == std::string_view::npos ? std::string{piece} : normalize_expression(piece);
    text.remove_prefix(piece.size());
  }
  return plain;
}

// Removes the text before the first space from the front of `text`, and returns it.
std::string_view take_until_space(std::string_view& text) {
  std::size_t end = 0;
  while (end < text.size()) {
    const CodePoint next = first_code_point(text.substr(end));
    if (is_among(next.value, U" \t\r\n") || is_wide_space(next.value)) break;
    end += next.bytes;
  }
  const std::string_view word = text.substr(0, end);
  text.remove_prefix(end);
  return word;
}

}  // namespace

bool is_dash(std::string_view text) {
  if (text.empty() || word_length(text.substr(0, 1)) > 0) return false;
  while (!text.empty()) {
    const CodePoint next = first_code_point(text);
    if (!is_among(next.value, U"-‐‑‒–—―−－")) return false;
    text.remove_prefix(next.bytes);
  }
  return true;
}

std::string normalize_name(std::string_view text) {
  if (is_plain_ascii(text)) return std::string{text};
  std::string plain;
  while (!text.empty()) move_character(text, plain, true);
  return plain;
}

std::optional<std::string> normalize_code(std::string_view text) {
  if (is_plain_ascii(text)) return std::string{text};
  std::string plain;
  while (!text.empty()) {
    const CodePoint next = first_code_point(text);
    const auto style = std::find_if(quote_styles.begin(), quote_styles.end(),
                                    [&](const QuoteStyle& one) { return is_among(next.value, one.openers); });
    if (style == quote_styles.end()) {
      move_unquoted(text, plain);
      continue;
    }
    text.remove_prefix(next.bytes);
    const std::size_t close = closing_quote(text, next.value, *style);
    const std::string_view inside = text.substr(0, close);
    const auto holds = [&](char quote) { return inside.find(quote) != std::string_view::npos; };
    const char quote = holds('"') || (style->straight == U'\'' && !holds('\'')) ? '\'' : '"';
    if (close == std::string_view::npos) return plain + quote + std::string{inside};  // the compiler reports it
    if (holds(quote)) return std::nullopt;
    const bool spoken = ends_with_word(plain, "say");
    plain += quote + (spoken ? normalize_speech(inside) : std::string{inside}) + quote;
    text.remove_prefix(close + first_code_point(text.substr(close)).bytes);
  }
  return plain;
}

std::string normalize_kinds(std::string_view text) {
  if (is_plain_ascii(text)) return std::string{text};
  std::string plain;
  for (bool is_use = false; !text.empty() && !is_use;) {
    const std::string word = normalize_expression(take_until_space(text));
    is_use = ends_with_word(word, "use");
    plain += word;
    if (!text.empty()) move_character(text, plain, true);
  }
  const std::string_view name = text = trim_all_space(text);
  for (take_until_space(text); !text.empty();) {
    text.remove_prefix(first_code_point(text).bytes);
    const std::string_view word = take_until_space(text);
    // Without a setting, the word `with` is part of the name.
    if (!same_name(normalize_name(word), "with")) continue;
    const std::string settings = normalize_expression(text);
    if (settings.find('=') == std::string::npos) break;
    return plain + std::string{trim_all_space({name.data(), word.data()})} + ' ' + normalize_name(word) + settings;
  }
  return plain + std::string{name};
}

std::string normalize_targets(std::string_view text) {
  if (is_plain_ascii(text)) return std::string{text};
  std::string plain;
  bool in_weight = false;
  for (int depth = 0; !text.empty();) {
    const std::size_t before = plain.size();
    in_weight ? move_unquoted(text, plain) : move_character(text, plain, true);
    const char sign = plain.size() > before ? plain[before] : ' ';
    depth += sign == '(' ? 1 : sign == ')' ? -1 : 0;
    if (depth <= 0 && (sign == ':' || sign == ',')) in_weight = sign == ':';
  }
  return plain;
}

}  // namespace stance::detail
