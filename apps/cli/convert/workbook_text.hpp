// Knows what Excel and XML allow in the name of a worksheet and in the text of a cell.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "convert/output_sheet.hpp"

namespace stance::cli {

/// Throws a ConversionError if Excel would refuse the name of one of the sheets.
void check_worksheet_names(const std::vector<OutputSheet>& sheets);

/// Returns the text as a workbook stores it. Throws a ConversionError that names `source` if the text is too long.
std::string workbook_cell_text(std::string_view text, const detail::Place& source);

}  // namespace stance::cli
