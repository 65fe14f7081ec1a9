// Draws charts for the inspector's page.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace stance::cli {

/// Returns an <svg> element, with no id, link or script, for each chart of a trace, or "" where drawing fails.
/// A state's <g> has class="state" and data-state. An edge's <g> has class="edge" and data-rows. Any other <g> has
/// class="mark".
/// An edge that leads to a state names it in data-to.
std::vector<std::string> svgs_of(const nlohmann::json& charts);

}  // namespace stance::cli
