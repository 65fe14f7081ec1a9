// Undoes what autocorrect and East Asian keyboards do to a cell. Quoted text stays as it was typed.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace stance::detail {

/// With plain spaces and no full-width ASCII, except for parentheses: a state's name may hold only the wide ones.
std::string plain_name(std::string_view text);

/// For expressions, triggers and actions. Nothing if a quoted text holds both kinds of straight quote, and so cannot be
/// put between either.
std::optional<std::string> plain_code(std::string_view text);

/// For a `to` cell, which has names, and code for their weights.
std::string plain_targets(std::string_view text);

}  // namespace stance::detail
