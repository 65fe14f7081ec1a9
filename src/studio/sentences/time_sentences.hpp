// Holds the wording of the steps about an agent's own clock, and about the messages that it keeps.
#pragma once

#include <optional>

#include "studio/sentences/sentences.hpp"

namespace stance::studio {

/// Returns nothing for any other step.
std::optional<Sentence> time_sentence(const nlohmann::json& step);

}  // namespace stance::studio
