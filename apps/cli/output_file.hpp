// The files that a subcommand writes. Each function throws, naming the file, if it cannot be written.
#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

#include "files/replace.hpp"

namespace stance::cli {

inline void check_written(const std::filesystem::path& path, std::error_code error) {
  if (error) throw std::system_error{error, "cannot write '" + path.string() + "'"};
}

/// Leaves either the old file or the new, whole.
inline void write_output(const std::filesystem::path& path, std::string_view bytes) {
  check_written(path, detail::replace_file(path, bytes));
}

/// Finds out before a long run, and changes nothing.
inline void rehearse_output(const std::filesystem::path& path) {
  check_written(path, detail::rehearse_replacing(path));
}

}  // namespace stance::cli
