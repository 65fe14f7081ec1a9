// Writes the output files of subcommands. If a file cannot be written, each function throws an error that names it.
#pragma once

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <string_view>
#include <system_error>

#include "import/files/kinds.hpp"
#include "import/files/replace.hpp"

namespace stance::cli {

inline void check_written(const std::filesystem::path& path, std::error_code error) {
  if (error) throw std::system_error{error, "cannot write '" + path.string() + "'"};
}

/// Throws if writing a picture or a page to `path` would overwrite `source` or a sheet. The extension of `path` has
/// already been checked, but `path` can still be a link to such a file.
inline void refuse_to_replace_source(const std::filesystem::path& path, const std::filesystem::path& source) {
  std::error_code not_found;
  const std::filesystem::path real = std::filesystem::canonical(path, not_found);
  if (not_found) return;
  const auto is_it = [&](const std::filesystem::path& file) {
    return std::filesystem::equivalent(file, real, not_found);
  };
  if (is_it(source) || std::ranges::any_of(detail::list_folder(real.parent_path()).sheets, is_it) ||
      std::ranges::any_of(detail::list_folder(source).sheets, is_it)) {
    throw std::runtime_error{"'" + path.string() + "' is a sheet or a trace, or a link to one; name another file"};
  }
}

/// Replaces a file atomically: afterwards it holds either all of its old bytes or all of the new bytes.
inline void write_output(const std::filesystem::path& path, std::string_view bytes) {
  check_written(path, detail::replace_file(path, bytes));
}

/// Checks that a file can be written, without changing it. Call this before a long run.
inline void check_writable(const std::filesystem::path& path) { check_written(path, detail::check_replaceable(path)); }

}  // namespace stance::cli
