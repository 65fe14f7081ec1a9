// Prepares a trace for the inspector, which both a report and the studio show.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace stance::studio {

/// Parses a valid trace, and removes its redundant steps. The lists of each agent's changes stay JSON text, in
/// binary values. Each agent gains "leaves", its innermost states, and "examples", which has a step for each sentence.
nlohmann::json pack_trace(const std::string& text);

/// Adds the sentences that the page needs to a packed trace.
void add_sentences(nlohmann::json& trace);

/// Appends JSON in which a binary value holds JSON text. Every '<' is escaped, so that no text can end a <script>
/// element or start an HTML comment.
void append_json(std::string& text, const nlohmann::json& value);

}  // namespace stance::studio
