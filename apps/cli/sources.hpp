// Loads the sheets of a run: the world and any --inputs. Diagnostics are written to the console as the sheets are read.
#pragma once

#include <optional>
#include <vector>

#include "commands.hpp"
#include "stance/files.hpp"

namespace stance::cli {

class Sources {
 public:
  Sources(const RunCommand& command, Console& console);

  /// Under --watch, reads the sheets that have been edited. Returns true if any was edited.
  bool refresh();
  /// Returns the world joined with its inputs, or nothing if a sheet has errors.
  std::optional<Draft> draft() const;

 private:
  struct Source {
    std::string path;
    std::optional<Watcher> watcher;
    Result<Draft> read;
  };

  void report(const Source& source) const;

  Console& console_;
  LoadOptions options_;
  std::vector<Source> sources_;  // The world comes first, and then the --inputs if there are any.
};

}  // namespace stance::cli
