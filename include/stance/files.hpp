// Reading worlds from disk. Link stance::files.
#pragma once

#include <filesystem>

#include "stance/draft.hpp"
#include "stance/result.hpp"

namespace stance {

/// Reads one CSV, TSV or Markdown sheet, or a folder of them, as a world.
Result<Draft> load(const std::filesystem::path& path);

}  // namespace stance
