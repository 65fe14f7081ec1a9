// Holds the wording of the steps about an agent's own clock, and about the messages that it keeps.
#pragma once

#include <optional>

#include "inspection/sentences.hpp"

namespace stance::cli {

/// Returns nothing for any other step.
std::optional<Sentence> time_sentence(const nlohmann::json& step);

}  // namespace stance::cli
