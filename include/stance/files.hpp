// Reading sheets, and reading and writing saves, on disk. Link stance::files to use this header. The functions may run
// on any thread. Use each Watcher from one thread at a time.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "stance/draft.hpp"
#include "stance/result.hpp"
#include "stance/save.hpp"

namespace stance {

struct LoadOptions {
  /// The encoding of text files that have no byte-order mark, such as "gbk". If it is empty, Stance detects it.
  std::string encoding{};
};

/// Reads a world from a workbook, a CSV, TSV or Markdown sheet, an SCXML chart, or a folder of them.
Result<Draft> load(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads tests for a TestRunner: one from a sheet, one from each worksheet of a workbook, or all that a folder and its
/// subfolders hold, in the order of their names. A Markdown or text file, or a worksheet, that has no table is no test.
std::vector<Result<Draft>> load_tests(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads a save from a regular file of up to 4 GiB. Errors from reading or restoring the save name the file.
Result<Save> read_save(const std::filesystem::path& path);

/// Writes a save to a temporary file, flushes it to disk and renames it, so a failure leaves the old file intact. It
/// follows symbolic links and keeps the file's permissions. If the path is a pipe or a device, such as /dev/stdout, it
/// writes to it directly.
Result<> write_save(const std::filesystem::path& path, const Save& save);

/// Detects edits to a sheet or a folder of sheets. It starts no thread. Construct it just before the first `load`.
class Watcher {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Watcher(const std::filesystem::path& path, const LoadOptions& options = {});
  Watcher(Watcher&& other) noexcept;
  Watcher& operator=(Watcher&& other) noexcept;
  ~Watcher();

  /// Returns the result of `load` once after each edit, and otherwise nullopt. You can call it every frame, because it
  /// looks at the disk only ten times a second. An edit counts as finished when the files have not changed for 0.2 s,
  /// or for 2 s if a file is missing or looks half written. A sheet that stays empty is an error.
  std::optional<Result<Draft>> poll(Clock::time_point now = Clock::now());

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace stance
