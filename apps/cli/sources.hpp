// The sheets of a run: its world and its --inputs. Their diagnostics go to the console as they are read.
#pragma once

#include <optional>
#include <vector>

#include "commands.hpp"
#include "stance/files.hpp"

namespace stance::cli {

class Sources {
 public:
  Sources(const RunCommand& command, Console& console);

  /// Under --watch, reads what has been edited. True if there was any.
  bool refresh();
  /// Nothing if a sheet is refused.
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
  std::vector<Source> sources_;  // The world, then any inputs.
};

}  // namespace stance::cli
