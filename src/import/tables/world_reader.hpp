// Gathers sheets into the draft of one world.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "import/draft.hpp"
#include "import/tables/grid.hpp"
#include "import/tables/sheet.hpp"
#include "stance/draft.hpp"

namespace stance::detail {

/// Returns the place that stands for a whole file.
Place place_of_file(std::string file);

/// Returns "miner" for "town/miner.csv".
std::string_view sheet_name(std::string_view file);
/// Returns ".csv" for "town/MINER.CSV".
std::string extension_of(std::string_view file);

class WorldReader {
 public:
  explicit WorldReader(Place origin, bool keep_notes = false) : context_{.keep_notes = keep_notes} {
    world_.origin = std::move(origin);
  }

  /// If it is set, it gets each grid before its tables are read.
  std::function<void(const Grid&)> on_grid{};

  ImportContext& context() { return context_; }

  /// Adds a sheet of UTF-8 or UTF-16 text. Sheets must come in the order of their lower-case names, and each must first
  /// pass `ImportContext::count_sheet`.
  void add_text(const Place& file, std::string_view text, TextFormat format);
  void add_grid(const Grid& grid, std::string_view name);
  /// Adds a chart, and checks that its name is valid and unique.
  void add_chart(ChartDraft draft);

  /// Call it once, after the last sheet.
  Result<Draft> finish();
  /// Makes a draft of what has been added since the last call. The limits go on counting.
  Result<Draft> finish_sheet(Place origin);
  /// Returns the reader's diagnostics. If no table was lost to an error, the compiler's diagnostics follow them.
  std::vector<Diagnostic> diagnose() &&;

 private:
  Draft take_draft();

  ImportContext context_;
  WorldDraft world_;
  std::vector<PossibleTitle> titles_;
  std::map<std::string, std::string> file_of_chart_;  // by the chart's name in lower case
};

}  // namespace stance::detail
