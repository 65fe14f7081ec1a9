// Writes a chart that was read from SCXML as the rows of a sheet.
#pragma once

#include <optional>

#include "base/diagnostics.hpp"
#include "stance/draft.hpp"

namespace stance::cli {

/// Returns a draft whose `parsed_sheets` also hold its SCXML charts. Each place where a sheet would behave differently
/// is an error, and then nothing is returned. A smaller difference, such as one in the trace alone, is a warning.
std::optional<Draft> with_scxml_as_sheets(const Draft& draft, detail::Diagnostics& found);

}  // namespace stance::cli
