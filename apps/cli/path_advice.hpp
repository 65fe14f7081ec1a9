// Finds the folder that was probably meant, when a command has failed on the path that it was given.
#pragma once

#include <string>

namespace stance::cli {

class Console;

/// Names the subfolders that hold a world, if the folder at `path` holds none. Names the folder of the sheet at
/// `path`, if that sheet lacks what the sheets beside it have. Otherwise it writes nothing.
void suggest_other_path(const std::string& path, const std::string& encoding, Console& console);

}  // namespace stance::cli
