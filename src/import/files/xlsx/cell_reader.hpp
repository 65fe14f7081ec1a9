// Reads the value of a cell, using the strings, styles and settings that all sheets of a workbook share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "import/files/xlsx/xml.hpp"

namespace stance::detail::xlsx {

enum class NumberFormat : std::uint8_t {
  plain,
  decimal,  // with decimal places, or as a percentage
  date,     // or a time of day
};

NumberFormat built_in_format(std::uint64_t format);
/// Classifies a format code such as `0.00` or `yyyy-mm-dd`.
NumberFormat format_of_code(std::string_view code);

/// Formats a count of days as a date such as "2026-01-04", a time such as "12:30:00", or both.
std::string date_text(double days, bool from_1904);

struct CellValue {
  std::string text{};
  const char* error = nullptr;  // why the cell may be a note but not data
  bool may_be_stale = false;
};

class CellReader {
 public:
  /// Each of these three functions takes the root element of its part of the workbook.
  void read_settings(Element workbook);
  void read_strings(Element table);
  void read_styles(Element styles);

  CellValue read(Element cell) const;

 private:
  CellValue saved_value(Element cell) const;
  CellValue shared_string(std::string_view index) const;
  CellValue number(std::string_view stored, Element cell) const;

  std::string strings_;  // all shared strings, joined
  std::vector<std::size_t> string_starts_{0};
  std::vector<NumberFormat> formats_;  // indexed by style
  bool dates_from_1904_ = false;
  bool awaits_calculation_ = false;
  bool has_stale_values_ = false;
};

}  // namespace stance::detail::xlsx
