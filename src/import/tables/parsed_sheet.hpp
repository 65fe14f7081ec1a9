// Records a sheet as it was understood, with its notes, so that `stance convert` can save it in another format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>

#include "import/draft.hpp"
#include "import/tables/grid.hpp"
#include "import/tables/table.hpp"

namespace stance::detail {

/// Builds a ParsedSheet from rows that arrive in order. It does nothing unless `ImportContext::keep_notes` is set.
class ParsedSheetBuilder {
 public:
  ParsedSheetBuilder(const Grid& grid, std::string_view name);

  void add_comment(const GridRow& row);
  void add_header(const GridRow& row, const TableReader& table);
  void add_data(const GridRow& row, const TableReader& table, const TableRow& table_row);
  void finish(WorldDraft& world) &&;

  ParsedRow as_comment(const GridRow& row) const;

 private:
  std::size_t index_of_note(std::uint32_t column, std::string_view heading);

  const Grid& grid_;
  bool enabled_;
  ParsedSheet sheet_;
  std::size_t header_ = 0;
  std::map<std::uint32_t, std::size_t> indices_;  // for each column of the sheet, its index in a ParsedRow
};

}  // namespace stance::detail
