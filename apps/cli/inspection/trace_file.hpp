// Reads a trace that a game has written.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace stance::cli {

/// Throws, naming the file and the part, unless all that the page looks up in it is there.
nlohmann::json read_trace(const std::string& path);

}  // namespace stance::cli
