// Makes the inspector's page, which is one HTML file that shows a trace.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace stance::cli {

/// The inspector as one self-contained HTML page. `trace` is a recorded trace with "diagrams" added: an SVG for each
/// chart. Nothing in it is trusted.
std::string inspector_page(const nlohmann::json& trace);

}  // namespace stance::cli
