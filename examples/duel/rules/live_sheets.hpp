// Watches the folder of sheets that a designer is editing, and keeps the last charts that had no errors.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "rules/fight.hpp"
#include "stance/files.hpp"

namespace duel {

/// The result of one edit, to show to the designer.
struct Edit {
  bool accepted = false;
  std::vector<std::string> changes{};
  std::vector<stance::Diagnostic> diagnostics{};
};

class LiveSheets {
 public:
  explicit LiveSheets(const std::filesystem::path& folder) : watcher_{folder}, charts_{load_charts(folder)} {}

  /// Returns the last good charts, or the errors of the first load if that failed.
  const stance::Result<Charts>& charts() const { return charts_; }

  /// Call this every frame after a successful first load. A valid edit updates the charts, and also the fight if there
  /// is one.
  std::optional<Edit> poll(Fight* fight, stance::Watcher::Clock::time_point now);
  /// Does the same for an edit that did not come from the folder.
  Edit apply(const stance::Result<stance::Draft>& draft, Fight* fight);

 private:
  stance::Watcher watcher_;
  stance::Result<Charts> charts_;
};

}  // namespace duel
