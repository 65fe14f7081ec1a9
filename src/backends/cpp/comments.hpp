// The comments of generated C++, which are the only place for names and texts from a sheet.
#pragma once

#include <string>
#include <string_view>

#include "ir/routine.hpp"

namespace stance::detail {

/// A `//` comment with its line ending. No text can end it early, or make it go on into the next line.
std::string cpp_comment(std::string_view text);

/// The place of a rule's row, and its cells.
std::string describe_row(const Program& program, const Rule& rule);
/// What a slot or a constant holds.
std::string describe_location(const Program& program, Location location);

}  // namespace stance::detail
