// Parses the text of each kind of cell. The result borrows the text.
#pragma once

#include <functional>
#include <span>

#include "syntax/tree.hpp"

namespace stance::detail::syntax {

Expression parse_expression(std::string_view text);

bool has_error(const Expression& expression);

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

using IsName = std::function<bool(std::string_view)>;

/// Parses a list of targets. `is_state(path)` tells a state that is called "shallow water" from a shallow resume.
std::vector<Target> parse_targets(std::string_view text, const IsName& is_state);

/// Parses a `to` cell. `best` and `defer` are keywords unless `names_a_state` holds for the text up to the first
/// colon, comma or slash.
Destination parse_destination(std::string_view text, const IsName& is_state, const IsName& names_a_state);

/// Parses a `kind` cell. `is_chart` tells a chart that is called "man with hat" from one that is given constants.
Kinds parse_kinds(std::string_view text, const IsName& is_chart);

/// Parses an `at` cell.
Times parse_times(std::string_view text);

FormulaHead parse_formula_head(std::string_view text);

/// The word at the start of a trigger. A dotted name such as `exit.door` is one word.
std::string_view first_word(std::string_view text);

/// The form of the trigger that the text starts with. Null if it starts with an event.
const TriggerForm* find_trigger(std::string_view text);

}  // namespace stance::detail::syntax
