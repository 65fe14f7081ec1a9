// Reads the numbers of ticks and the times that a user types.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "commands.hpp"

namespace stance::cli {

/// Parses a number of ticks, such as `30`, or a time, such as `2s` or `250ms`. A time is rounded to ticks in the same
/// way as the delay of a letter. Returns nothing for other text, and for more ticks than can be counted.
std::optional<std::int64_t> parse_ticks(std::string_view text, double rate);

/// Sets the command's numbers of ticks from its `times`, and gives `ticks` its default. If a time is too long, reports
/// an error and returns false.
bool resolve_times(RunCommand& command, double rate, Console& console);

}  // namespace stance::cli
