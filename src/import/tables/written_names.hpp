// Finds the names and the code in `state`, `kind` and `to` cells, before it is known which states and charts exist.
#pragma once

#include <string_view>
#include <vector>

namespace stance::detail {

/// The name of each state on each path that a `state` cell lists.
std::vector<std::string_view> state_names_in(std::string_view cell);

/// The paths that a `to` cell may name. A state may be called `Best friend`, so a path that starts with a keyword is
/// listed both with it and without it.
std::vector<std::string_view> target_paths_in(std::string_view cell);

/// Whether the text starts with this word, which a space or a parenthesis follows.
bool starts_with_keyword(std::string_view text, std::string_view word);

/// The text after `defer` in a `to` cell, or empty text.
std::string_view defer_time_in(std::string_view cell);

/// The text after `with` in a `kind` cell, or empty text.
std::string_view settings_in(std::string_view cell);

}  // namespace stance::detail
