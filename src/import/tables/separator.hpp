// Finds out what parts the cells of a text sheet.
#pragma once

#include <optional>
#include <string_view>

namespace stance::detail {

/// Takes Excel's `sep=;` line from the front of the text, if one is there, and gives its separator.
std::optional<char> take_separator_line(std::string_view& text);

/// The separator under which the text's headers make most sense: `likely`, a comma, a semicolon or a tab. Nothing if
/// no line is a header under any of them.
std::optional<char> separator_of_headers(std::string_view text, char likely);

bool has_header_line(std::string_view text);

}  // namespace stance::detail
