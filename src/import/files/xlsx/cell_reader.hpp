// What a cell holds, given the strings, styles and settings that a workbook's sheets share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "import/files/xlsx/xml.hpp"

namespace stance::detail::xlsx {

enum class Look : std::uint8_t {
  plain,
  decimal,  // with decimal places, or as a percentage
  date,     // or a time of day
};

Look look_of_built_in(std::uint64_t format);
/// Of a format such as `0.00` or `yyyy-mm-dd`.
Look look_of_code(std::string_view code);

/// Such as "2026-01-04", "12:30:00" or both, for a count of days.
std::string date_text(double days, bool from_1904);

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
