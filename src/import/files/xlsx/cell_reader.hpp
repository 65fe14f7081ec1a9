// What a cell holds, given the strings, styles and settings that a workbook's sheets share.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "import/files/xlsx/numbers.hpp"
#include "import/files/xlsx/xml.hpp"

namespace stance::detail::xlsx {

struct CellValue {
  std::string text{};
  const char* flaw = nullptr;  // why it can be a note, but not data
};

class CellReader {
 public:
  /// Each takes the root of its part.
  void take_settings(Element workbook);
  void take_strings(Element table);
  void take_styles(Element styles);

  CellValue read(Element cell) const;

 private:
  CellValue shared_string(std::string_view index) const;
  CellValue number(std::string_view stored, Element cell) const;

  std::string strings_;  // end to end
  std::vector<std::size_t> string_starts_{0};
  std::vector<Look> looks_;  // by style
  bool dates_from_1904_ = false;
  bool awaits_calculation_ = false;
};

}  // namespace stance::detail::xlsx
