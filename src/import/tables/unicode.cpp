// Converts UTF-16 to UTF-8, and trims Unicode spaces.
#include "import/tables/unicode.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"

namespace stance::detail {
namespace {

// Returns which byte of each pair is the high one, or nothing if the text is not UTF-16. The high byte is often zero in
// any language, because separators and line ends are ASCII.
std::optional<std::size_t> high_byte_of(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return 1;
  if (bytes.starts_with("\xFE\xFF")) return 0;
  bytes = bytes.substr(0, 4096);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    if (bytes[at] == '\0') ++zeros[at % 2];
  }
  const std::size_t high = zeros[1] > zeros[0] ? 1 : 0;
  if (zeros[high] < 4 || zeros[high] * 16 < bytes.size() || zeros[1 - high] * 4 > zeros[high]) return std::nullopt;
  return high;
}

using CodeRange = std::pair<char32_t, char32_t>;

// These are Unicode's default ignorable code points, and the marks of annotations.
constexpr std::array<CodeRange, 17> invisible_ranges{{
    {0xAD, 0xAD},
    {0x34F, 0x34F},
    {0x61C, 0x61C},
    {0x115F, 0x1160},
    {0x17B4, 0x17B5},
    {0x180B, 0x180F},
    {0x200B, 0x200F},
    {0x202A, 0x202E},
    {0x2060, 0x206F},
    {0x3164, 0x3164},
    {0xFE00, 0xFE0F},
    {0xFEFF, 0xFEFF},
    {0xFFA0, 0xFFA0},
    {0xFFF0, 0xFFFB},
    {0x1BCA0, 0x1BCA3},
    {0x1D173, 0x1D17A},
    {0xE0000, 0xE0FFF},
}};

bool is_within(char32_t letter, char32_t first, char32_t last) { return letter >= first && letter <= last; }

// The text must not be empty.
CodePoint last_code_point(std::string_view text) {
  std::size_t start = text.size() - 1;
  while (start > 0 && text.size() - start < 4 && (static_cast<unsigned char>(text[start]) & 0xC0U) == 0x80) --start;
  const CodePoint last = first_code_point(text.substr(start));
  return start + last.bytes == text.size() ? last : CodePoint{};
}

// Only the end of a long word is looked at, so that the cost does not grow with the text.
bool ends_in_non_ascii_word(std::string_view text) {
  constexpr std::size_t longest = 64;
  for (std::size_t seen = 0; seen < longest && !text.empty(); ++seen, text.remove_suffix(1)) {
    if (static_cast<unsigned char>(text.back()) >= 0x80) return true;
    if (word_length(text.substr(text.size() - 1)) == 0) break;
  }
  return false;
}

}  // namespace

void append_utf8(std::string& text, char32_t letter) {
  const unsigned more = letter < 0x80 ? 0 : letter < 0x800 ? 1 : letter < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> leads{0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(leads[more] | letter >> (6 * more));
  for (unsigned left = more; left > 0; --left) text += static_cast<char>(0x80U | (letter >> (6 * (left - 1)) & 0x3FU));
}

bool is_utf8(std::string_view text) {
  while (!text.empty() && static_cast<unsigned char>(text.front()) < 0x80) text.remove_prefix(1);
  while (!text.empty()) {
    const CodePoint next = first_code_point(text);
    if (!next.valid) return false;
    text.remove_prefix(next.bytes);
  }
  return true;
}

std::optional<std::string> from_utf16(std::string_view bytes) {
  const std::optional<std::size_t> high = high_byte_of(bytes);
  if (!high) return std::nullopt;
  const auto unit = [&, high = *high](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return 0;
    return char32_t{static_cast<unsigned char>(bytes[at + high])} << 8U |
           static_cast<unsigned char>(bytes[at + 1 - high]);
  };
  std::string text;
  for (std::size_t at = unit(0) == 0xFEFF ? 2 : 0; at < bytes.size(); at += 2) {
    const char32_t first = unit(at);
    if ((first & 0xFC00U) == 0xD800 && (unit(at + 2) & 0xFC00U) == 0xDC00) {
      at += 2;
      append_utf8(text, 0x10000 + ((first & 0x3FFU) << 10U | (unit(at) & 0x3FFU)));
    } else if ((first & 0xF800U) == 0xD800 || at + 1 == bytes.size()) {
      text += invalid_byte;
    } else {
      append_utf8(text, first);
    }
  }
  return text;
}

bool is_wide_space(char32_t letter) {
  return letter == 0xA0 || (letter >= 0x2000 && letter <= 0x200A) || letter == 0x202F || letter == 0x205F ||
         letter == 0x3000;
}

bool is_invisible(char32_t letter) {
  return letter >= invisible_ranges.front().first &&
         std::any_of(invisible_ranges.begin(), invisible_ranges.end(),
                     [&](const CodeRange& range) { return is_within(letter, range.first, range.second); });
}

bool is_stray(char32_t letter, std::string_view before) {
  if (!is_invisible(letter)) return false;
  const char32_t last = before.empty() ? 0 : last_code_point(before).value;
  // An override sets the direction of the letters after it, which matters only in a word of another script.
  if (is_within(letter, 0x202D, 0x202E)) return !ends_in_non_ascii_word(before);
  const auto is_tag = [](char32_t one) { return is_within(one, 0xE0020, 0xE007F); };
  // The scripts of the Middle East and of South Asia join their letters.
  if (is_within(last, 0x600, 0x1CFF)) return !is_within(letter, 0x200C, 0x200D) && !is_within(letter, 0x180B, 0x180F);
  const bool is_emoji =
      is_within(last, 0x203C, 0x2BFF) || is_within(last, 0x1F000, 0x1FAFF) || last == 0xFE0F || is_tag(last);
  if (is_emoji) return letter != 0x200D && !is_within(letter, 0xFE0E, 0xFE0F) && !is_tag(letter);
  // A Chinese character may be followed by the number of its variant.
  return last < 0x3400 || !is_within(letter, 0xE0100, 0xE01EF);
}

std::string_view trim_all_space(std::string_view text) {
  for (text = trim(text); !text.empty(); text = trim(text)) {
    const CodePoint first = first_code_point(text);
    const CodePoint last = last_code_point(text);
    if (is_wide_space(first.value) || is_invisible(first.value)) {
      text.remove_prefix(first.bytes);
    } else if (is_wide_space(last.value) || is_stray(last.value, text.substr(0, text.size() - last.bytes))) {
      text.remove_suffix(last.bytes);
    } else {
      break;
    }
  }
  return text;
}

}  // namespace stance::detail
