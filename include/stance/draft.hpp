// Sheets that have been read, but not compiled yet.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "stance/result.hpp"

namespace stance {

class Draft;

namespace detail {
struct WorldDraft;
Draft draft_of(WorldDraft tables);
const std::shared_ptr<const WorldDraft>& shared_tables_of(const Draft& draft);
}  // namespace detail

/// The tables of a world, with the file and cell that each came from. A cheap, immutable, shared handle,
/// which any number of threads may use.
class Draft {
 public:
  /// This world with the inputs of `script` in place of its own. It is an error if `script` has no inputs table.
  Result<Draft> with_inputs(const Draft& script) const;

 private:
  friend Draft detail::draft_of(detail::WorldDraft tables);
  friend const std::shared_ptr<const detail::WorldDraft>& detail::shared_tables_of(const Draft& draft);

  Draft() = default;

  std::shared_ptr<const detail::WorldDraft> tables_;
};

/// A sheet in memory. It is borrowed only while it is read.
struct Sheet {
  std::string_view file;  ///< Such as "miner.csv". It names the chart and errors.
  std::string_view text;  ///< UTF-8 or UTF-16, with commas, semicolons or tabs between its cells.
};

/// Reads CSV and TSV sheets as one world. For the disk, workbooks, Markdown or SCXML, see `stance::load` in
/// <stance/files.hpp>.
Result<Draft> read_sheets(const std::vector<Sheet>& sheets);

}  // namespace stance
