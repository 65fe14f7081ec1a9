// Converts UTF-16 to UTF-8, and trims Unicode spaces.
#include "import/tables/unicode.hpp"

#include <algorithm>
#include <array>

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

bool is_padding(std::string_view letter) {
  const CodePoint point = first_code_point(letter);
  return point.bytes == letter.size() && (is_wide_space(point.value) || is_invisible(point.value));
}

}  // namespace

void append_utf8(std::string& text, char32_t letter) {
  const unsigned more = letter < 0x80 ? 0 : letter < 0x800 ? 1 : letter < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> leads{0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(leads[more] | letter >> (6 * more));
  for (unsigned left = more; left > 0; --left) text += static_cast<char>(0x80U | (letter >> (6 * (left - 1)) & 0x3FU));
}

bool is_utf8(std::string_view text) {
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
  return letter == 0xAD || letter == 0x200B || letter == 0x200E || letter == 0x200F || letter == 0x2060 ||
         letter == 0xFEFF;
}

std::string_view trim_all_space(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    text = trim(text);
    for (const std::size_t bytes : {std::size_t{2}, std::size_t{3}}) {
      if (text.size() >= bytes && is_padding(text.substr(0, bytes))) text.remove_prefix(bytes);
      if (text.size() >= bytes && is_padding(text.substr(text.size() - bytes))) text.remove_suffix(bytes);
    }
  }
  return text;
}

}  // namespace stance::detail
