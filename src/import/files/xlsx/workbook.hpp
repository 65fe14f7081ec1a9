// An .xlsx workbook, read from memory.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "import/tables/world_reader.hpp"

namespace stance::detail::xlsx {

/// A sheet that waits for its turn among the others of its world.
struct Worksheet {
  std::string name;
  std::function<void()> read;
};

/// The worksheets of a file that `Reading::admit_sheet` has let in. If it cannot be read, the reader is told why.
std::vector<Worksheet> open_workbook(const Place& file, std::string bytes, WorldReader& reader);

/// Whether a file starts as a workbook of any kind does, and as no text does.
bool starts_as_workbook(std::string_view bytes);
/// Whether it ends as a workbook does once all of it is written.
bool ends_as_workbook(std::string_view bytes);

}  // namespace stance::detail::xlsx
