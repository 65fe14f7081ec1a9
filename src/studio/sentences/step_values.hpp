// Finds the values in the step of a row. After the row's index and its verdict come the terms of its `if`, and then
// each weight with its own terms. The last field may be a list of details, or the tick on which a timer is due.
#pragma once

#include <optional>

#include "studio/sentences/sentences.hpp"

namespace stance::studio {

inline constexpr std::size_t first_value_field = 2;

/// Returns the terms that the row's `if` read, in the order in which the `if` names them. Those that only a formula
/// names come last.
std::vector<Sentence::Term> terms_of(const nlohmann::json& step, const nlohmann::json& row);

/// Returns the weights of the row's choices. There are none unless the row came as far as working them out.
std::vector<Sentence::Weight> weights_of(const nlohmann::json& step, const nlohmann::json& row);

struct BestChoice {
  std::size_t index = 0;
  std::string state;
  bool was_active = false;
};

/// Returns the choice of a `best` that had the greatest weight, if any weight was above 0.
std::optional<BestChoice> best_choice_of(const nlohmann::json& step, const nlohmann::json& row);

}  // namespace stance::studio
