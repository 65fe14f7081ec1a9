// Writes down a sheet as it was understood, notes and all, so that it can be saved in another format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>

#include "import/draft.hpp"
#include "import/tables/grid.hpp"
#include "import/tables/table.hpp"

namespace stance::detail {

/// Does nothing unless the reading keeps notes. Rows come in order.
class Keeper {
 public:
  Keeper(const Grid& grid, std::string_view name);

  void comment(const GridRow& row);
  void header(const GridRow& row, const TableReader& table);
  void data(const GridRow& row, const TableReader& table, const TableRow& sorted);
  void finish(WorldDraft& world) &&;

  ParsedRow as_comment(const GridRow& row) const;

 private:
  std::size_t place_of_note(std::uint32_t column, std::string_view heading);

  const Grid& grid_;
  bool wanted_;
  ParsedSheet sheet_;
  std::size_t header_ = 0;
  std::map<std::uint32_t, std::size_t> places_;  // in a kept row, by the sheet's column
};

}  // namespace stance::detail
