// Cells that are only a number, as spreadsheets write them around the world.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace stance::detail {

/// Such as `-12,5 %` or `1.5E-05`. Its parts point into the cell.
struct WrittenNumber {
  bool negative = false;
  std::string_view whole{};
  char mark = 0;  // '.', ',' or none
  std::string_view fraction{};
  std::string_view exponent{};  // with its 'e'
  bool percent = false;

  /// Whether its mark could as well part thousands, as in `1,500`.
  bool could_be_thousands() const;
  /// As the compiler reads it: `-0.125`. A formula's noise around a whole number is dropped.
  std::string plain() const;
};

std::optional<WrittenNumber> written_number(std::string_view text);

// Each gives the message that refuses a cell, or nothing.

/// For a date, a time or a number with thousands separators, as all of a cell.
std::string fault_in_amount(std::string_view text);
/// For a decimal comma or a percentage inside an expression.
std::string fault_in_code(std::string_view text);
/// The same for the weights in a list of targets, where `A: 1,2` may also list the state `2`.
std::string fault_in_weights(std::string_view text, bool commas_are_decimal);

}  // namespace stance::detail
