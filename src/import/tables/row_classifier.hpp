// Decides what each row of a sheet is: a header, data, a title or a comment.
#pragma once

#include <cstddef>
#include <cstdint>

#include "import/tables/grid.hpp"
#include "import/tables/header.hpp"
#include "import/tables/table.hpp"

namespace stance::detail {

struct RowRole {
  enum Kind : std::uint8_t {
    comment,  // also a title, or a row of types
    header,
    data,
    title_or_data,  // a single name that is above a header, or is merged across its table
  };

  Kind kind = comment;
  HeaderMatch match{};
  bool is_ambiguous = false;  // the row is a header that could be data, or data that could be a header
};

class RowClassifier {
 public:
  explicit RowClassifier(const Grid& grid) : rows_(grid.rows()) {}

  /// Returns the role of the next row. `table` is the table that the row is in, or null.
  RowRole next(const TableReader* table);

 private:
  bool is_comment(std::size_t index, const TableReader* table) const;
  bool is_section_title(std::size_t index, const TableReader& table) const;
  bool follows_blank(std::size_t index, const TableReader& table) const;
  void scan_single_cell_run(std::size_t index, const TableReader& table);
  RowRole::Kind single_cell_role(std::size_t index, const GridCell& cell, const TableReader& table);

  const std::vector<GridRow>& rows_;
  std::size_t next_ = 0;
  std::uint32_t previous_ = 0;  // the number of the last row that was not a comment
  bool table_is_empty_ = true;
  // These describe the latest run of rows that have at most one data cell each.
  std::size_t run_end_ = 0;
  bool run_ends_at_header_ = false;
  bool run_is_detached_ = false;  // a blank row separates the run from the table above
};

}  // namespace stance::detail
