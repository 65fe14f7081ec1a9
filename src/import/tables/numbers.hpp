// Understands numbers and dates as spreadsheets write them in different countries.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace stance::detail {

/// A cell that is only a number, such as `-12,5 %` or `1.5E-05`. The views point into the cell's text.
struct FormattedNumber {
  bool negative = false;
  std::string_view whole{};
  char mark = 0;  // the decimal mark: '.', ',' or 0 for none
  std::string_view fraction{};
  std::string_view exponent{};  // with its 'e'
  bool percent = false;

  /// Whether the mark could also be a thousands separator, as in `1,500`.
  bool could_be_thousands() const;
  /// Returns the number as the compiler reads it: `-0.125`. A formula's rounding error near a whole number is dropped.
  std::string plain() const;
};

std::optional<FormattedNumber> parse_formatted_number(std::string_view text);

// Each function below returns an error message for the cell, or empty text if the cell is fine.

/// Checks for a cell that is a date, a time or a number with thousands separators, and then as `error_in_code` does.
std::string error_in_amount(std::string_view text);
/// Checks for a decimal comma or a percentage inside an expression.
std::string error_in_code(std::string_view text);
/// Checks for the same in the weights of a list of targets. There, `A: 1,2` may also list the state `2`.
std::string error_in_weights(std::string_view text, bool commas_are_decimal);

/// For a sheet that may have decimal commas. `min`, `max` and `choose` take any number of arguments, so the compiler
/// finds nothing wrong in `min(hp, 0,5)`. Returns a warning about such a call, or nothing.
std::string warning_of_decimal_comma(std::string_view text);

}  // namespace stance::detail
