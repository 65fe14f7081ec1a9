// Reads the lists of values that `--set` and `--input` take, such as `10,20,30` or `1..2:0.25`.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace stance::cli {

inline constexpr std::size_t max_settings = 100'000;

/// Returns each value as a cell would hold it. Throws std::invalid_argument, whose text says what is wanted.
std::vector<std::string> expand_values(std::string_view list);

/// The same for an event's values. Fields that follow each other, as in `amount=3,knock=1`, are one value until a name
/// repeats. Parentheses around fields make them one value too.
std::vector<std::string> expand_event_values(std::string_view list);

}  // namespace stance::cli
