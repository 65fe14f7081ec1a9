// Tells what each row of a sheet is: a header, data, a title or a comment.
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
    title_or_data,  // a lone name over a header, or merged across its table
  };

  Kind kind = comment;
  HeaderMatch likeness{};
  bool doubtful = false;  // a header that could be data, or the reverse
};

class RowRoles {
 public:
  explicit RowRoles(const Grid& grid) : rows_(grid.rows()) {}

  /// The role of each row in turn. `table` is the one that the row stands in, if any.
  RowRole next(const TableReader* table);

 private:
  bool is_comment(std::size_t index, const TableReader* table) const;
  bool is_banner(std::size_t index, const TableReader& table) const;
  bool follows_blank(std::size_t index, const TableReader& table) const;
  void look_past_lone_cells(std::size_t index, const TableReader& table);
  RowRole::Kind lone_cell_role(std::size_t index, const GridCell& cell, const TableReader& table);

  const std::vector<GridRow>& rows_;
  std::size_t next_ = 0;
  std::uint32_t previous_ = 0;  // the number of the last row that was no comment
  bool table_is_empty_ = true;
  // Of the latest run of rows that hold a lone cell at most.
  std::size_t run_end_ = 0;
  bool run_ends_at_header_ = false;
  bool run_is_detached_ = false;  // a blank row parts it from the table above
};

}  // namespace stance::detail
