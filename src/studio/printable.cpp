#include "studio/printable.hpp"

#include <fmt/format.h>

#include <algorithm>

// Debian has no utf8proc for WebAssembly. The C library there knows the widths whatever the locale is.
#ifdef __wasi__
#include <cwchar>
#else
#include <utf8proc.h>
#endif

namespace stance::studio {
namespace {

bool is_control(char32_t code) {
  const bool breaks_or_reorders_text = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return code < 0x20 || (code >= 0x7F && code <= 0x9F) || breaks_or_reorders_text;
}

int width_of_letter(char32_t code) {
#ifdef __wasi__
  return std::max(wcwidth(static_cast<wchar_t>(code)), 0);
#else
  return utf8proc_charwidth(static_cast<utf8proc_int32_t>(code));
#endif
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  shown.reserve(text.size());
  while (!text.empty()) {
    const detail::CodePoint next = detail::first_code_point(text);
    if (next.valid && !is_control(next.value)) {
      shown += text.substr(0, next.bytes);
    } else if (text.front() == '\n') {
      shown += "\\n";
    } else if (!next.valid || next.value < 0x80) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    } else {
      shown += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(next.value));
    }
    text.remove_prefix(next.valid ? next.bytes : 1);
  }
  return shown;
}

std::size_t columns(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const detail::CodePoint next = detail::first_code_point(text);
    width += next.valid ? static_cast<std::size_t>(width_of_letter(next.value)) : 1;
    text.remove_prefix(next.valid ? next.bytes : 1);
  }
  return width;
}

}  // namespace stance::studio
