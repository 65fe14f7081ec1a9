// What a file is, by its name, and so which files of a folder belong to a world.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "import/tables/grid.hpp"

namespace stance::detail {

/// Returns the path as UTF-8.
std::string text_of(const std::filesystem::path& path);
/// Makes the diagnostics of a result that fails with one error about a whole file.
std::vector<Diagnostic> file_error(const std::filesystem::path& path, std::string message);

/// Null unless it is a sheet of text.
Format format_of(const std::filesystem::path& path);
bool is_workbook(const std::filesystem::path& path);
bool is_scxml(const std::filesystem::path& path);
/// Why `load` cannot read a file of this name; empty if it can.
std::string fault_in_kind(const std::filesystem::path& path);

bool is_hidden_or_lock(std::string_view name);

/// In no defined order. Hidden files, lock files and other kinds are left out.
struct Listing {
  std::vector<std::filesystem::path> sheets;
  std::vector<std::filesystem::path> workbooks;  // that cannot be read, and get a warning
  std::error_code failure;
};

Listing list_folder(const std::filesystem::path& folder);

}  // namespace stance::detail
