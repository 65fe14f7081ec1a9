// Finds where a world's tests are, and writes a test that the program has made.
#pragma once

#include <filesystem>
#include <string>

#include "convert/output_sheet.hpp"

namespace stance::cli {

class Console;

/// It is inside a world that is a folder, and beside a world that is one file.
std::filesystem::path tests_folder_of(const std::string& world);

/// Throws if a result cannot be written to this file, or would replace a sheet. A test may replace another test.
void check_result_file(const std::string& path, bool is_test = false);

OutputSheet sheet_of_test(const std::string& csv);
/// The file's extension gives its format. It warns if the file would become a part of the world.
void write_test(const std::string& csv, const std::string& path, const std::string& world, Console& console);

}  // namespace stance::cli
