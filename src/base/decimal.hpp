// Reads decimal numbers. libc++ has no std::from_chars for floats before version 20, and strtod depends on the locale.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace stance::detail {

struct ParsedDecimal {
  double value = 0;
  std::size_t length = 0;  ///< The number of characters that were read.
};

/// Reads a number such as `-1.5e3` from the start of the text, and rounds it to the nearest double, with ties to even.
/// Returns nothing if there is no number, if it overflows, or if it is not zero but rounds to zero. The results are
/// those of std::from_chars, except that `inf` and `nan` are not numbers. The time is linear in the number's length.
std::optional<ParsedDecimal> parse_decimal(std::string_view text);

}  // namespace stance::detail
