// Dates and numbers that a spreadsheet writes, but that the chart language would misread or not explain.
#pragma once

#include <string>
#include <string_view>

namespace stance::detail {

// Each gives the message that refuses a cell, or nothing.

/// For a date, a time or a number with thousands separators, as all of a cell.
std::string fault_in_amount(std::string_view text);
/// For a decimal comma or a percentage inside an expression.
std::string fault_in_code(std::string_view text);
/// The same for the weights in a list of targets, where `A: 1,2` may also list the state `2`.
std::string fault_in_weights(std::string_view text, bool commas_are_decimal);

}  // namespace stance::detail
