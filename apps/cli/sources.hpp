// Loads the sheets of a run: the world and any --inputs. Diagnostics are written to the console as the sheets are read.
#pragma once

#include <optional>
#include <vector>

#include "commands.hpp"
#include "stance/files.hpp"

namespace stance::cli {

/// Reports diagnostics. The engine puts an option's name in place of a file, and here that becomes the flag. Returns
/// the exit status for these errors.
ExitStatus report_with_flags(const std::vector<Diagnostic>& diagnostics, Console& console);

/// Reads the tests at a path, which may end with a worksheet's name in brackets.
std::vector<Result<Draft>> load_tests_at(const std::string& path, const LoadOptions& options);
/// Returns a test's file, with its worksheet if it has one.
std::string file_of_test(const Result<Draft>& test);

class Sources {
 public:
  Sources(const std::string& world, const std::optional<std::string>& inputs, const std::string& encoding,
          Console& console, bool watches = false);

  /// Under --watch, reads the sheets that have been edited. Returns true if any was edited.
  bool refresh();
  /// Returns the world joined with its inputs, and with the constants of --set, or nothing after an error.
  std::optional<Draft> draft(const std::vector<Constant>& constants = {});
  /// The exit status for the errors, if there is no draft.
  ExitStatus status() const { return status_; }

 private:
  struct Source {
    std::string path;
    std::optional<Watcher> watcher;
    Result<Draft> read;
  };

  void report(const Source& source) const;

  Console& console_;
  LoadOptions options_;
  ExitStatus status_ = ExitStatus::failure;
  std::vector<Source> sources_;  // The world comes first, and then the --inputs if there are any.
};

}  // namespace stance::cli
