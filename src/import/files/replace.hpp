// Writes a file so that a crash or a full disk leaves either the whole old file or the whole new one.
#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

namespace stance::detail {

/// Replaces a file in two steps, so that several files can all be written before any of them is replaced.
class FileReplacement {
 public:
  FileReplacement() = default;
  FileReplacement(const FileReplacement&) = delete;
  FileReplacement& operator=(const FileReplacement&) = delete;
  /// Removes the temporary file, if it was not committed.
  ~FileReplacement();

  /// Writes the bytes to a hidden temporary file beside `path`. A pipe or a device is written to directly. Call it
  /// once.
  std::error_code write(const std::filesystem::path& path, std::string_view bytes);
  /// Renames the temporary file. Call it only if `write` succeeded.
  std::error_code commit();

 private:
  std::filesystem::path file_;
  std::filesystem::path temporary_;
};

/// Replaces the file's content. Follows links, and keeps the permissions and, where that is allowed, the owner and the
/// group. A pipe or a device is written to directly.
std::error_code replace_file(const std::filesystem::path& path, std::string_view bytes);

/// Writes a new file. Fails if the file already exists.
std::error_code create_file(const std::filesystem::path& path, std::string_view bytes);

/// Returns the error that `replace_file` would meet, as far as that can be known without the bytes. The file is not
/// changed.
std::error_code check_replaceable(const std::filesystem::path& path);

}  // namespace stance::detail
