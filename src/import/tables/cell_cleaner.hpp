// Turns a cell as it was saved into the text that the compiler gets.
#pragma once

#include <string_view>

#include "base/diagnostics.hpp"
#include "import/tables/grid.hpp"
#include "import/tables/header.hpp"
#include "import/tables/numbers.hpp"

namespace stance::detail {

/// Whether a number in this column is an id.
bool holds_ids(Column column);

class CellCleaner {
 public:
  explicit CellCleaner(const Grid& grid);

  /// Rewrites the cell's text for the compiler. Reports an error if the text has more than one meaning.
  void clean(Cell& cell, Column column) const;

 private:
  bool is_ambiguous(const FormattedNumber& number) const;
  void clean_punctuation(Cell& cell, Column column) const;
  void clean_number(Cell& cell, Column column, const FormattedNumber& number) const;

  Diagnostics& diagnostics_;
  char separator_;
  bool has_decimal_comma_ = false;
  bool has_decimal_point_ = false;
};

}  // namespace stance::detail
