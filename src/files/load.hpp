// Which files of a folder `load` reads.
#pragma once

#include <filesystem>
#include <system_error>
#include <vector>

namespace stance::detail {

/// In no defined order. Hidden files, lock files and other kinds are left out.
struct Listing {
  std::vector<std::filesystem::path> sheets;
  std::vector<std::filesystem::path> workbooks;  // that cannot be read, and get a warning
  std::error_code failure;
};

Listing list_folder(const std::filesystem::path& folder);

}  // namespace stance::detail
