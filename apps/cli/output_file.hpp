// The files that a subcommand writes. Each function throws, naming the file, if it cannot be written.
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

/// For a picture or a page made from `source`. Its extension rules a sheet out, unless a link leads to one.
inline void refuse_to_replace_source(const std::filesystem::path& path, const std::filesystem::path& source) {
  std::error_code absent;
  const std::filesystem::path real = std::filesystem::canonical(path, absent);
  if (absent) return;
  const auto is_it = [&](const std::filesystem::path& file) { return std::filesystem::equivalent(file, real, absent); };
  if (is_it(source) || std::ranges::any_of(detail::list_folder(real.parent_path()).sheets, is_it) ||
      std::ranges::any_of(detail::list_folder(source).sheets, is_it)) {
    throw std::runtime_error{"'" + path.string() + "' is a sheet or a trace, or a link to one; name another file"};
  }
}

/// Leaves either the old file or the new, whole.
inline void write_output(const std::filesystem::path& path, std::string_view bytes) {
  check_written(path, detail::replace_file(path, bytes));
}

/// Finds out before a long run, and changes nothing.
inline void rehearse_output(const std::filesystem::path& path) {
  check_written(path, detail::check_replaceable(path));
}

}  // namespace stance::cli
