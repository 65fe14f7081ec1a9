// Finds the names that a used chart reads and does not declare. A `with` may give such a name a value.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "base/name_table.hpp"
#include "import/draft.hpp"

namespace stance::detail {

/// Adds the names that a cell of expressions or of actions reads. Events, states and plain speech are left out.
void add_read_names(std::string_view text, NameTable<bool>& names);
/// The same for the `with` of a `kind` cell.
void add_names_in_settings(std::string_view kind, NameTable<bool>& names);
/// The same for all cells of a row.
void add_read_names(const RuleDraft& rule, NameTable<bool>& names);

/// It borrows the chart, which must have layers. It reads the chart only when it is first asked.
class FreeNames {
 public:
  FreeNames(const ChartDraft& chart, const Declarations& shared) : chart_(chart), shared_(shared) {}

  /// Whether the name is free in the layer's sheet, or in a sheet that it uses.
  bool is_read(std::string_view name, std::uint32_t layer);

 private:
  struct Sheet {
    std::uint32_t first_layer = 0;
    NameTable<bool> read{};
    NameTable<bool> constants{};
    std::vector<const Sheet*> reached{};  // itself and all that it uses, once it has been asked about
  };

  void read_sheets();

  const ChartDraft& chart_;
  const Declarations& shared_;
  NameTable<bool> read_by_all_;
  std::map<std::string_view, Sheet> sheets_;
  std::vector<Sheet*> of_layer_;
};

}  // namespace stance::detail
