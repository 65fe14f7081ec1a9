// Reads an .xlsx workbook from memory.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "import/tables/world_reader.hpp"

namespace stance::detail::xlsx {

/// A sheet that has not been read yet, so that all sheets of a world can first be sorted by name.
struct PendingSheet {
  std::string name;
  std::function<void()> read;
};

/// Returns the worksheets of a file that has passed `ImportContext::count_sheet`. Errors are reported to `reader`.
std::vector<PendingSheet> open_workbook(const Place& file, std::string bytes, WorldReader& reader);

/// Whether the file starts with the signature of any kind of workbook. No text file does.
bool starts_as_workbook(std::string_view bytes);
/// Whether the file has the last record of a zip archive, which shows that it is completely written.
bool ends_as_workbook(std::string_view bytes);

}  // namespace stance::detail::xlsx
