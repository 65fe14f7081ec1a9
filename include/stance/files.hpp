// Sheets and saves on disk. Link stance::files. The functions may run on any thread, and a Watcher on one at a time.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "stance/draft.hpp"
#include "stance/result.hpp"
#include "stance/save.hpp"

namespace stance {

struct LoadOptions {
  std::string encoding{};  ///< Of text files with no byte-order mark, such as "gbk". If empty, it is detected.
};

/// Reads a workbook, a CSV, TSV or Markdown sheet, an SCXML chart, or a folder of them, as a world.
Result<Draft> load(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads an ordinary file of up to 4 GiB. Its errors, and those of restoring it, name the file.
Result<Save> read_save(const std::filesystem::path& path);

/// Writes a temporary file, flushes it to disk and renames it, so a failure leaves the old file whole. It follows links
/// and keeps permissions. A pipe or a device, such as /dev/stdout, is simply written to.
Result<> write_save(const std::filesystem::path& path, const Save& save);

/// Notices when a sheet, or a folder of sheets, is edited. It has no thread. Make it just before the first `load`.
class Watcher {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Watcher(const std::filesystem::path& path, const LoadOptions& options = {});
  Watcher(Watcher&& other) noexcept;
  Watcher& operator=(Watcher&& other) noexcept;
  ~Watcher();

  /// Gives what `load` makes of the path, once for each edit. Call it every frame: it looks at the disk only ten times
  /// a second. An edit counts when the files have held still for 0.2 s, or for 2 s if one is gone or seems cut short.
  /// A sheet that stays empty is an error.
  std::optional<Result<Draft>> poll(Clock::time_point now = Clock::now());

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace stance
