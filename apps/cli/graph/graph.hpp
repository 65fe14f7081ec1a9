// The diagram on the inspector's page.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace stance::cli {

/// A bare <svg> element for one of a trace's charts, with no id, link or script. Empty if it cannot be drawn.
/// A state's <g> has class="state" and data-state, an edge's class="edge" and data-rows, and any other class="mark".
/// An edge that leads to a state names it in data-to.
std::string svg_of(const nlohmann::json& chart);

}  // namespace stance::cli
