// Escapes text for a terminal, measures its width, and parses numbers.
#include "text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "os/os.hpp"

namespace stance::cli {
namespace {

struct Character {
  std::string_view bytes;
  utf8proc_int32_t code = -1;  // This is negative for a byte that is not valid UTF-8.
};

Character take_character(std::string_view& text) {
  Character next;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &next.code);
  next.bytes = text.substr(0, length > 0 ? static_cast<std::size_t>(length) : 1);
  text.remove_prefix(next.bytes.size());
  return next;
}

bool is_control(utf8proc_int32_t code) {
  const bool reorders_text = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  const utf8proc_category_t category = utf8proc_category(code);
  return reorders_text || category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  shown.reserve(text.size());
  while (!text.empty()) {
    const Character next = take_character(text);
    if (next.code >= 0 && !is_control(next.code)) {
      shown += next.bytes;
    } else if (next.code == '\n') {
      shown += "\\n";
    } else if (next.code < 0x80) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(next.bytes.front()));
    } else {
      shown += fmt::format("\\u{:04x}", next.code);
    }
  }
  return shown;
}

std::size_t columns(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += static_cast<std::size_t>(utf8proc_charwidth(take_character(text).code));
  return width;
}

std::string padded(std::string_view text, std::size_t width) {
  return std::string{text}.append(width - std::min(width, columns(text)), ' ');
}

std::string shell_path(std::string_view path) {
  return os::shell_quoted(printable((path.starts_with('-') ? "./" : "") + std::string{path}));
}

std::optional<std::uint64_t> parse_whole(std::string_view text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::optional<double> parse_real(std::string_view text) {
  if (text.empty() || text.find_first_not_of("0123456789.eE+-") != std::string_view::npos) return std::nullopt;
  const std::string terminated{text};
  char* end = nullptr;
  const double number = std::strtod(terminated.c_str(), &end);
  if (*end != '\0' || !std::isfinite(number)) return std::nullopt;
  return number;
}

}  // namespace stance::cli
