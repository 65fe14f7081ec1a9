// Parses the text of each kind of cell. The result borrows the text.
#pragma once

#include <functional>
#include <span>

#include "syntax/tree.hpp"

namespace stance::detail::syntax {

Expression parse_expression(std::string_view text);

/// Parses a list such as `a = 1, b = 2`.
Expression parse_settings(std::string_view text);

/// How many settings the text would hold if it were such a list. It stops counting at 2.
std::size_t count_settings(std::string_view text);

/// Says whether an event has fields. Otherwise `with a = 1` is a comparison, and not a list of one setting.
using HasFields = std::function<bool(std::string_view event)>;

/// Parses a `do` cell. `forms` are the actions that start with a keyword.
std::vector<Action> parse_actions(std::string_view text, std::span<const ActionForm* const> forms,
                                  const HasFields& has_fields);

/// Parses an `on` cell.
Trigger parse_trigger(std::string_view text);

/// Parses a `to` cell. `is_state(path)` tells a state that is called "shallow water" from a shallow resume.
std::vector<Target> parse_targets(std::string_view text, const std::function<bool(std::string_view)>& is_state);

/// The word at the start of a trigger. A dotted name such as `exit.door` is one word.
std::string_view first_word(std::string_view text);

/// The form of the trigger that the text starts with. Null if it starts with an event.
const TriggerForm* find_trigger(std::string_view text);

}  // namespace stance::detail::syntax
