// Sheets that have been read, but not compiled yet.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "stance/result.hpp"

namespace stance {

namespace detail {
struct Access;
struct WorldDraft;
}  // namespace detail

/// The tables of a world, with the file and cell that each came from. A cheap, immutable, shared handle.
class Draft {
 public:
  explicit Draft(std::shared_ptr<const detail::WorldDraft> tables) : tables_(std::move(tables)) {}

  /// This world with the inputs of `script` in place of its own. It is an error if `script` has no inputs table.
  Result<Draft> with_inputs(const Draft& script) const;

  /// For the engine.
  const detail::WorldDraft& tables() const { return *tables_; }

 private:
  friend struct detail::Access;

  std::shared_ptr<const detail::WorldDraft> tables_;
};

/// A sheet in memory.
struct Sheet {
  std::string_view file;  ///< Such as "miner.csv". It names the chart and errors.
  std::string_view text;  ///< UTF-8 or UTF-16, with commas, semicolons or tabs between its cells.
};

/// Reads CSV and TSV sheets as one world. To read from disk, or Markdown, see `stance::load` in <stance/files.hpp>.
Result<Draft> read_sheets(const std::vector<Sheet>& sheets);

}  // namespace stance
