// Declares the outputs that are made from a trace. A trace is the parsed result of `Tracer::json`.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "console.hpp"
#include "studio/sentences/packed_trace.hpp"

namespace stance::cli {

/// Returns the output of --why for the trace's only agent, which has this name. It may not have been in the world on
/// that tick. Returns nothing if the trace does not have that tick.
std::optional<std::string> explanation(const nlohmann::json& trace, const std::string& name, std::int64_t tick,
                                       const StreamInfo& stream);

/// Returns the output of --stats: the time spent in each state, and the rows that never fired.
std::string statistics(const nlohmann::json& trace, const StreamInfo& stream);

/// Writes the inspector's page for a packed trace. Throws if the file cannot be written.
void write_report(nlohmann::json trace, const std::string& path);

}  // namespace stance::cli
