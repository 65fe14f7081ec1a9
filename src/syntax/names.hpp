// Checks that a name is allowed.
#pragma once

#include <string_view>

#include "base/diagnostics.hpp"

namespace stance::detail {

/// Each reports to `errors` and returns false if `name`, which is part of `cell`, cannot be used.

/// For a variable, constant, option, agent or group; `what` is such as "a variable".
bool check_name(std::string_view name, std::string_view what, const Cell& cell, Diagnostics& errors);
bool check_event_name(std::string_view name, const Cell& cell, Diagnostics& errors);

/// A field always follows `value.` or starts a setting, so it may be a word of the language.
bool check_field_name(std::string_view name, const Cell& cell, Diagnostics& errors);
/// For one part of a path.
bool check_state_name(std::string_view name, const Cell& cell, Diagnostics& errors);

/// Whether an expression reads this as a word of the language.
bool is_expression_word(std::string_view name);

}  // namespace stance::detail
