// Draws a chart for the inspector's page.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace stance::cli {

/// Returns an <svg> element, with no id, link or script, for one chart of a trace. Returns "" if drawing fails.
/// A state's <g> has class="state" and data-state. An edge's <g> has class="edge" and data-rows. Any other <g> has
/// class="mark".
/// An edge that leads to a state names it in data-to.
std::string svg_of(const nlohmann::json& chart);

}  // namespace stance::cli
