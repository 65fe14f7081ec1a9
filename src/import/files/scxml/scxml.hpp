// Reads the W3C's SCXML as the draft of a chart; docs/scxml.md says how much of it.
#pragma once

#include <optional>
#include <string_view>

#include "base/diagnostics.hpp"

namespace stance::detail {

/// What the XML declaration names, if anything.
std::string_view declared_encoding(std::string_view bytes);

/// `text` is UTF-8. Nothing if it has errors.
std::optional<ChartDraft> read_scxml(std::string_view text, const Place& file, std::string_view name,
                                     Diagnostics& errors);

}  // namespace stance::detail
