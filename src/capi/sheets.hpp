// Reads sheets for the C API.
#pragma once

#include <vector>

#include "stance/draft.hpp"

namespace stance::capi {

/// Whether a file of a folder matters to `read_folder`, so that its bytes are needed.
bool may_be_sheet(std::string_view file);
/// Reads CSV and TSV files as the `stance` program would if they were one folder.
Result<Draft> read_folder(const std::vector<Sheet>& files);
Result<Draft> read_from_disk(const std::string& path);

}  // namespace stance::capi
