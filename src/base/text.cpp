#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include "base/decimal.hpp"
#include "stance/detail/hash.hpp"

namespace stance::detail {
namespace {

// Everything beyond ASCII counts as a letter except these blocks of spaces, punctuation and symbols.
constexpr std::array<std::pair<char32_t, char32_t>, 19> not_letters{{
    {0x80, 0xA9},     {0xAB, 0xB4},     {0xB6, 0xB9},     {0xBB, 0xBF},       {0xD7, 0xD7},
    {0xF7, 0xF7},     {0x2000, 0x200B}, {0x200E, 0x2BFF}, {0x2E00, 0x2E7F},   {0x3000, 0x3004},
    {0x3008, 0x3020}, {0xE000, 0xF8FF}, {0xFE00, 0xFE6F}, {0xFEFF, 0xFF0F},   {0xFF1A, 0xFF20},
    {0xFF3B, 0xFF40}, {0xFF5B, 0xFF65}, {0xFFE0, 0xFFFF}, {0x1F000, 0x1FAFF},
}};

bool is_ascii_word_letter(char letter) {
  return is_digit(letter) || letter == '_' || (fold(letter) >= 'a' && fold(letter) <= 'z');
}

bool is_word_letter(char32_t letter) {
  if (letter < 0x80) return is_ascii_word_letter(static_cast<char>(letter));
  return std::none_of(not_letters.begin(), not_letters.end(),
                      [&](const auto& block) { return letter >= block.first && letter <= block.second; });
}

bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

// std::abs is an inline function, so the linker may pick a copy that a game compiled with -ffast-math.
double absolute_value(double number) { return number < 0 ? -number : number; }

std::string shortest_chars(auto number) {
  std::array<char, 32> digits{};
  char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  // libc++ and Microsoft's library add the kind of a NaN, as in `-nan(ind)`.
  return {digits.data(), std::find(digits.data(), end, '(')};
}

}  // namespace

std::string fold(std::string_view text) {
  std::string folded{text};
  for (char& letter : folded) letter = fold(letter);
  return folded;
}

bool same_name(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) { return fold(x) == fold(y); });
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  pieces.reserve(static_cast<std::size_t>(std::count(text.begin(), text.end(), separator)) + 1);
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '(') ++depth;
    if (text[at] == ')') --depth;
    if (text[at] == separator && depth <= 0) {
      pieces.push_back(trim(text.substr(start, at - start)));
      start = at + 1;
    }
  }
  pieces.push_back(trim(text.substr(start)));
  return pieces;
}

bool is_digits(std::string_view text) { return !text.empty() && std::all_of(text.begin(), text.end(), is_digit); }

bool is_plain_ascii(std::string_view text) {
  char bits = 0;
  for (const char byte : text) bits = static_cast<char>(bits | byte);
  return static_cast<unsigned char>(bits) < 0x80;
}

std::optional<std::uint64_t> whole_number(std::string_view text) {
  if (!is_digits(text)) return std::nullopt;
  std::uint64_t number = std::numeric_limits<std::uint64_t>::max();  // from_chars leaves it alone on overflow
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::optional<std::string> as_whole_number(std::string_view text) {
  const std::optional<ParsedDecimal> number = parse_decimal(text);
  if (!number || number->length != text.size() || absolute_value(number->value) >= 1e15) return std::nullopt;
  const double whole = std::round(number->value);
  if (absolute_value(number->value - whole) > 1e-12 + absolute_value(number->value) * 1e-14) return std::nullopt;
  return std::to_string(static_cast<std::int64_t>(whole));
}

CodePoint first_code_point(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, 1, true};
  const std::size_t bytes = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < bytes) return {};
  char32_t value = lead & (0x7FU >> bytes);
  for (std::size_t at = 1; at < bytes; ++at) {
    const auto next = static_cast<unsigned char>(text[at]);
    if ((next & 0xC0U) != 0x80) return {};
    value = value << 6U | (next & 0x3FU);
  }
  const bool overlong = (bytes == 3 && value < 0x800) || (bytes == 4 && value < 0x10000);
  if (overlong || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) return {};
  return {value, bytes, true};
}

std::size_t word_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size() && is_ascii_word_letter(text[length])) ++length;
  while (length < text.size()) {
    const CodePoint next = first_code_point(text.substr(length));
    if (!next.valid || !is_word_letter(next.value)) break;
    length += next.bytes;
  }
  return length;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::size_t kept = 0;
  while (kept < text.size() && kept < longest) kept += first_code_point(text.substr(kept)).bytes;
  return "'" + std::string{text.substr(0, kept)} + (kept < text.size() ? "...'" : "'");
}

std::string shortest_text(float number) { return shortest_chars(number); }
std::string shortest_text(double number) { return shortest_chars(number); }

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string counted(std::size_t count, std::string_view noun) {
  return with_commas(count) + " " + std::string{noun} + (count == 1 ? "" : "s");
}

}  // namespace stance::detail
