// Undoes what autocorrect and East Asian keyboards do to a cell. Quoted text stays as it was typed.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace stance::detail {

/// Whether the text is one or more hyphens or dashes of any length, and nothing else.
bool is_dash(std::string_view text);

/// Returns the name with ASCII spaces and no full-width ASCII. Full-width parentheses stay, because a state's name may
/// not hold ASCII ones.
std::string normalize_name(std::string_view text);

/// Normalizes an expression, a trigger or actions. Returns nothing if a quoted text holds both kinds of straight quote,
/// because then neither kind can enclose it.
std::optional<std::string> normalize_code(std::string_view text);

/// Normalizes a `kind` cell. The name of a used chart stays as it is, because it must match the name of a file.
std::string normalize_kinds(std::string_view text);

/// Normalizes a `to` cell, which holds names of states, and expressions for their weights.
std::string normalize_targets(std::string_view text);

}  // namespace stance::detail
