// Writes a file so that a crash or a full disk leaves either the whole old file or the whole new one.
#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

namespace stance::detail {

/// Replaces the file's content. Follows links and keeps permissions. A pipe or a device is written to directly.
std::error_code replace_file(const std::filesystem::path& path, std::string_view bytes);

/// Returns the error that `replace_file` would meet before it writes any bytes. The file is not changed.
std::error_code check_replaceable(const std::filesystem::path& path);

}  // namespace stance::detail
