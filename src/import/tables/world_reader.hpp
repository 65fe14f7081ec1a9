// Gathers sheets into the draft of one world.
#pragma once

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

/// The whole of a file, as a place.
Place place_of_file(std::string file);

/// "miner" for "town/miner.csv".
std::string_view sheet_name(std::string_view file);
/// ".csv" for "town/MINER.CSV".
std::string extension_of(std::string_view file);

class WorldReader {
 public:
  explicit WorldReader(Place origin, bool keep_notes = false) : reading_{.keep_notes = keep_notes} {
    world_.origin = std::move(origin);
  }

  Reading& reading() { return reading_; }

  /// Sheets come in the order of `read_before`, each once `Reading::admit_sheet` has let it in.
  /// Text is UTF-8 or UTF-16.
  void add_text(const Place& file, std::string_view text, Format format);
  void add_grid(const Grid& grid, std::string_view name);
  /// One that came from no sheet.
  void add_chart(ChartDraft draft);

  Result<Draft> finish() &&;
  /// The reader's diagnostics and, if its errors left the tables whole, the compiler's.
  std::vector<Diagnostic> diagnose() &&;

 private:
  Draft take_draft();

  Reading reading_;
  WorldDraft world_;
  std::vector<PossibleTitle> titles_;
  std::map<std::string, std::string> file_of_chart_;  // by folded name
};

}  // namespace stance::detail
