// Reads a trace that a game has written to a file.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace stance::cli {

/// Returns the parsed trace. If anything that the page needs is missing, throws an error that names the file and key.
nlohmann::json read_trace(const std::string& path);

}  // namespace stance::cli
