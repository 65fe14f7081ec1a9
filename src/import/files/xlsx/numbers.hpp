// A cell's number as text, and what its format makes of it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace stance::detail::xlsx {

enum class Look : std::uint8_t {
  plain,
  decimal,  // with decimal places, or as a percentage
  date,     // or a time of day
};

Look look_of_built_in(std::uint64_t format);
/// Of a format such as `0.00` or `yyyy-mm-dd`.
Look look_of_code(std::string_view code);

/// Nothing unless the text is a finite number.
std::optional<double> stored_number(std::string_view text);
/// To the 15 digits that a spreadsheet shows, past which lies only the noise of its arithmetic.
std::string number_text(double number, Look look);
/// Such as "2026-01-04", "12:30:00" or both, for a count of days.
std::string date_text(double days, bool from_1904);

}  // namespace stance::detail::xlsx
