// Recognizes what a failed formula leaves in a cell. A CSV file has it in the language of the spreadsheet program.
#pragma once

#include <string_view>

namespace stance::detail {

/// Whether the text is a known error code, such as `#REF!`, `#BEZUG!` or `#NV`.
bool is_formula_error(std::string_view text);

/// Whether the text has the form of an error code: `#`, one word with no small ASCII letter, and `!` or `?`.
bool resembles_formula_error(std::string_view text);

}  // namespace stance::detail
