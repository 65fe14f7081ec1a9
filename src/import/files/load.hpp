// Declares the variants of `load` that the `stance` program needs.
#pragma once

#include <filesystem>
#include <vector>

#include "stance/files.hpp"

namespace stance::detail {

/// Whether any table was read, apart from one of declarations that has no rows.
bool has_tables(const WorldDraft& sheet);

/// Loads a world and keeps its titles, comments and notes in the draft, so that it can be written out again.
Result<Draft> load_with_notes(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads these files of a folder, and these UTF-8 sheets of CSV, TSV or Markdown, as one world.
Result<Draft> load_with_edits(const std::filesystem::path& folder, const std::vector<std::string_view>& on_disk,
                              const std::vector<Sheet>& edited, const LoadOptions& options);

/// Returns `refusal`, the diagnostics of a failed `load`, with the errors of compiling what could be read. Use it only
/// for a world that needs no game, because names that a game binds would be reported as unknown.
std::vector<Diagnostic> diagnose_world(const std::filesystem::path& path, const LoadOptions& options,
                                       const std::vector<Diagnostic>& refusal);
/// Does the same for a world that has not been loaded, or that has loaded.
std::vector<Diagnostic> diagnose_world(const std::filesystem::path& path, const LoadOptions& options);

}  // namespace stance::detail
