// Cells that are only a number, as spreadsheets write them around the world.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "import/tables/grid.hpp"

namespace stance::detail {

/// Such as `-12,5 %` or `1.5E-05`. Its parts point into the cell.
struct WrittenNumber {
  bool negative = false;
  std::string_view whole{};
  char mark = 0;  // '.', ',' or none
  std::string_view fraction{};
  std::string_view exponent{};  // with its 'e'
  bool percent = false;

  /// Whether its mark could as well part thousands, as in `1,500`.
  bool could_be_thousands() const;
  /// As the compiler reads it: `-0.125`. A formula's noise around a whole number is dropped.
  std::string plain() const;
};

std::optional<WrittenNumber> written_number(std::string_view text);

/// What a sheet gives away of the way it writes decimals.
class DecimalMarks {
 public:
  explicit DecimalMarks(const Grid& grid);

  bool is_ambiguous(const WrittenNumber& number) const;

 private:
  char separator_;
  bool commas_ = false;
  bool points_ = false;
};

}  // namespace stance::detail
