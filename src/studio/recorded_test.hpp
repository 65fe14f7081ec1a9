// Writes what was played as a test.
#pragma once

#include "studio/timeline.hpp"

namespace stance::studio {

/// Returns CSV. A test has only the latest sheets, so it expects what those give with the same inputs. In a small world
/// it also expects the first changes of state.
std::string recorded_test(const World& played, const Draft& sheets, const std::vector<UserAction>& actions);

}  // namespace stance::studio
