// The Unicode forms of a file's text, and the spaces that hide around a cell.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace stance::detail {

/// Stands for bytes that mean nothing in their encoding. It is not UTF-8, so whoever reads the text can blame its
/// place.
inline constexpr char undecodable = '\xFF';

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_utf8(std::string_view text);
void append_utf8(std::string& text, char32_t letter);

/// As UTF-8, if the bytes are UTF-16: by their byte-order mark, or by where their zeros stand.
std::optional<std::string> from_utf16(std::string_view bytes);

/// A no-break, ideographic or other space beyond ASCII.
bool is_wide_space(char32_t letter);
/// A character that takes no room, such as a zero-width space.
bool is_invisible(char32_t letter);
/// Without space of any of these kinds around it.
std::string_view trim_all_space(std::string_view text);

}  // namespace stance::detail
