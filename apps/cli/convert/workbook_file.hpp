// Writes an .xlsx file with libxlsxwriter, and makes sure that it is whole.
#pragma once

#include <xlsxwriter.h>

#include <filesystem>
#include <functional>

namespace stance::cli {

/// Throws if the library has returned an error.
void check(lxw_error error);

/// `fill` adds the worksheets.
void write_workbook_file(const std::filesystem::path& path, const std::function<void(lxw_workbook*)>& fill);

}  // namespace stance::cli
