// The last good charts from a folder that a designer is editing, and what to tell the designer.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "rules/fight.hpp"
#include "stance/files.hpp"

namespace duel {

struct Edit {
  bool accepted = false;
  std::vector<std::string> changes{};
  std::vector<stance::Diagnostic> diagnostics{};
};

class LiveSheets {
 public:
  explicit LiveSheets(const std::filesystem::path& folder) : watcher_{folder}, charts_{load_charts(folder)} {}

  /// The errors of the first load, if that failed.
  const stance::Result<Charts>& charts() const { return charts_; }

  /// Call it every frame, once there are charts. A good edit goes into them and into the fight, if there is one.
  std::optional<Edit> poll(Fight* fight, stance::Watcher::Clock::time_point now);

 private:
  stance::Watcher watcher_;
  stance::Result<Charts> charts_;
};

}  // namespace duel
