// Turns a file's bytes into UTF-8, whatever they were saved in. The locale plays no part.
#pragma once

#include <string>
#include <string_view>

namespace stance::detail {

struct Decoded {
  std::string text{};     // with no byte-order mark; bytes that mean nothing are left as invalid UTF-8, to be blamed
  std::string warning{};  // empty unless the encoding is in doubt
};

/// Whether `decode` can read an encoding of this name.
bool is_known_encoding(std::string_view name);

/// A byte-order mark comes first, then `encoding` if it is known. Otherwise the bytes are taken as UTF-8 or UTF-16 if
/// they are, and else as the likeliest of GBK, Shift-JIS and Windows-1252.
Decoded decode(std::string_view bytes, std::string_view encoding = {});

/// Returns "GBK", "Shift-JIS" or "Windows-1252". Returns empty text for UTF-8, even if it is damaged.
std::string_view guess_encoding(std::string_view bytes);

}  // namespace stance::detail
