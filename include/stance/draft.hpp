// `Draft`, which holds sheets that have been read but not yet compiled.
#pragma once

#include <memory>
#include <string>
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

/// A new value for a constant of a world's sheets.
struct Constant {
  std::string name;   ///< "HP" means every constant of that name, and "boss.HP" only the one in the sheet "boss".
  std::string value;  ///< As it would be written in a cell, such as "20" or "0.5s".
};

/// The tables of a world, with the file and cell that each piece of text came from. A Draft is a shared handle to
/// immutable data. It is cheap to copy, and any number of threads may use it.
class Draft {
 public:
  /// Returns a copy of this world that has the inputs of `script` instead of its own. It is an error if `script` has no
  /// inputs table. If `script` is a test, the copy also has its draws and its constants.
  Result<Draft> with_inputs(const Draft& script) const;
  /// Returns a copy of this world in which these constants have new values. A float stays a float, even if its new
  /// value is a whole number.
  Result<Draft> with_constants(const std::vector<Constant>& constants) const;

 private:
  friend Draft detail::draft_of(detail::WorldDraft tables);
  friend const std::shared_ptr<const detail::WorldDraft>& detail::shared_tables_of(const Draft& draft);

  Draft() = default;

  std::shared_ptr<const detail::WorldDraft> tables_;
};

/// A sheet in memory. Its text must stay valid only until `read_sheets` returns.
struct Sheet {
  std::string_view file;  ///< A name such as "miner.csv". It names the chart, and appears in errors.
  std::string_view text;  ///< UTF-8 or UTF-16, with commas, semicolons or tabs between its cells.
};

/// Reads CSV and TSV sheets as one world. To read files from disk, or to read workbooks, Markdown or SCXML, use
/// `stance::load` in <stance/files.hpp>.
Result<Draft> read_sheets(const std::vector<Sheet>& sheets);

}  // namespace stance
