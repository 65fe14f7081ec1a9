// Handles UTF-8 and UTF-16 text, and the spaces outside ASCII that may surround a cell.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace stance::detail {

/// Replaces bytes that cannot be decoded. It is invalid in UTF-8, so a later check reports the cell that holds it.
inline constexpr char invalid_byte = '\xFF';

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_utf8(std::string_view text);
void append_utf8(std::string& text, char32_t letter);

/// Returns the text as UTF-8 if the bytes are UTF-16. That is known from a byte-order mark, or from the zero bytes.
std::optional<std::string> from_utf16(std::string_view bytes);

/// Whether the character is a space outside ASCII, such as a no-break or an ideographic space.
bool is_wide_space(char32_t letter);
/// Whether the character has no width, as a zero-width space has none.
bool is_invisible(char32_t letter);
/// Whether the character is invisible and does not shape the text before it, as a joiner does in Persian or an emoji.
bool is_stray(char32_t letter, std::string_view before);
/// Removes ASCII spaces, wide spaces and stray invisible characters from both ends.
std::string_view trim_all_space(std::string_view text);

}  // namespace stance::detail
