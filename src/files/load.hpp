// Which files of a folder `load` reads, and all that is wrong with those that it refuses.
#pragma once

#include <filesystem>
#include <system_error>
#include <vector>

#include "stance/files.hpp"

namespace stance::detail {

/// In no defined order. Hidden files, lock files and other kinds are left out.
struct Listing {
  std::vector<std::filesystem::path> sheets;
  std::vector<std::filesystem::path> workbooks;  // that cannot be read, and get a warning
  std::error_code failure;
};

Listing list_folder(const std::filesystem::path& folder);

/// Keeps titles, comments and notes in the draft, to write it out again.
Result<Draft> load_with_notes(const std::filesystem::path& path, const LoadOptions& options = {});

/// `refusal`, from a `load` that failed, and the errors of compiling what could be read. Only for a world that stands
/// alone: the names that a game binds would be reported as unknown.
std::vector<Diagnostic> diagnose_world(const std::filesystem::path& path, const LoadOptions& options,
                                       const std::vector<Diagnostic>& refusal);

}  // namespace stance::detail
