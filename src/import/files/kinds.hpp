// Works with paths: finds a file's kind from its name, and the files of a folder that belong to a world.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "base/limits.hpp"
#include "import/tables/grid.hpp"

namespace stance::detail {

/// Returns the path as UTF-8.
std::string text_of(const std::filesystem::path& path);
/// Makes a path from UTF-8. On Windows, the constructor of a path would read narrow text in another encoding.
inline std::filesystem::path path_of(std::string_view text) { return std::u8string{text.begin(), text.end()}; }
/// Makes the diagnostics of a result that fails with one error about a whole file.
std::vector<Diagnostic> file_error(const std::filesystem::path& path, std::string message);

/// Returns the reader for a sheet in a text format, or null for any other file.
TextFormat format_of(const std::filesystem::path& path);
bool is_workbook(const std::filesystem::path& path);
bool is_scxml(const std::filesystem::path& path);
/// Returns why `load` cannot read a file of this name, or empty text if it can.
std::string error_in_file_kind(const std::filesystem::path& path);

bool is_hidden_or_lock(std::string_view name);

/// The files of a folder, in no defined order. Hidden files, lock files and files of other kinds are left out.
struct FolderListing {
  std::vector<std::filesystem::path> sheets;
  std::vector<std::filesystem::path> workbooks;  // in formats that cannot be read; each gets a warning
  std::vector<std::filesystem::path> folders;    // without links, which could lead in a circle
  std::error_code failure;
};

/// It stops at one sheet more than `most_sheets`, which is enough for `load` to report the error.
FolderListing list_folder(const std::filesystem::path& folder, std::size_t most_sheets = limits::sheets);

}  // namespace stance::detail
