// Declares the prompt's commands that look at earlier ticks: `why` and `back`.
#pragma once

#include <string_view>

#include "session.hpp"

namespace stance::cli {

/// Runs `why [AGENT][@TICK]`.
void explain_tick(std::string_view argument, Session& session, Console& console);

/// Runs `back [TICKS]`.
void step_back(std::string_view argument, Session& session, Console& console);

}  // namespace stance::cli
