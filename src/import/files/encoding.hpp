// Converts a file's bytes to UTF-8 from the encoding that they were saved in. The locale has no effect.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace stance::detail {

struct Decoded {
  std::string text{};     // has no byte-order mark; undecodable bytes stay invalid, and are reported later
  std::string warning{};  // empty unless the encoding is in doubt
};

/// Whether `decode` can read an encoding of this name.
bool is_known_encoding(std::string_view name);

/// A byte-order mark or UTF-16 text decides the encoding first, and then `encoding` if it is known. Otherwise the bytes
/// are read as UTF-8 if they are valid, or as the most likely of GBK, Shift-JIS and Windows-1252.
Decoded decode(std::string_view bytes, std::string_view encoding = {});

/// Returns the bytes of a file that was read with `decode`, after its text has been edited. They have the same encoding
/// and byte-order mark. Returns nothing if the old bytes were damaged, or the encoding cannot hold the text.
std::optional<std::string> encode_like(std::string_view text, std::string_view old_bytes,
                                       std::string_view encoding = {});

/// Returns "GBK", "Shift-JIS" or "Windows-1252". Returns empty text for UTF-8, even if it is damaged.
std::string_view guess_encoding(std::string_view bytes);

}  // namespace stance::detail
