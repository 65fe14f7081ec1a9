// The forms of `load` that the `stance` program needs.
#pragma once

#include <filesystem>
#include <vector>

#include "stance/files.hpp"

namespace stance::detail {

/// Keeps titles, comments and notes in the draft, to write it out again.
Result<Draft> load_with_notes(const std::filesystem::path& path, const LoadOptions& options = {});

/// `refusal`, from a `load` that failed, and the errors of compiling what could be read. Only for a world that stands
/// alone: the names that a game binds would be reported as unknown.
std::vector<Diagnostic> diagnose_world(const std::filesystem::path& path, const LoadOptions& options,
                                       const std::vector<Diagnostic>& refusal);

}  // namespace stance::detail
