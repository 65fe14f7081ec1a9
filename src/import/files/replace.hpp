// Writes a file so that a crash or a full disk leaves either the old one or the new, whole.
#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

namespace stance::detail {

/// Follows links and keeps permissions. A pipe or a device cannot be replaced, and is written to.
std::error_code replace_file(const std::filesystem::path& path, std::string_view bytes);

/// Tries all of that but the writing and the renaming.
std::error_code check_replaceable(const std::filesystem::path& path);

}  // namespace stance::detail
