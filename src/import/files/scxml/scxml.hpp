// Reads a W3C SCXML document as the draft of a chart. docs/scxml.md lists the supported parts.
#pragma once

#include <optional>
#include <string_view>

#include "base/diagnostics.hpp"
#include "import/draft.hpp"

namespace stance::detail {

/// Returns the encoding that the XML declaration names, or empty text.
std::string_view declared_encoding(std::string_view bytes);

/// `text` must be UTF-8. Returns nothing if the document has errors.
std::optional<ChartDraft> read_scxml(std::string_view text, const Place& file, std::string_view name,
                                     Diagnostics& errors);

}  // namespace stance::detail
