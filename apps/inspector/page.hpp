// Makes the inspector's page, which is one HTML file that shows a trace, and the page of a sweep.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace stance::cli {

/// Returns the inspector as one self-contained HTML page. `trace` is a recorded trace to which `write_report` has added
/// diagrams and sentences. No text in it is trusted.
std::string inspector_page(const nlohmann::json& trace);

/// Returns the page of a sweep in the same way.
std::string sweep_page(const nlohmann::json& sweep);

}  // namespace stance::cli
