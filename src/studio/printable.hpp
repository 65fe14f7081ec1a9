// Makes any text safe to show on one line, and measures it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace stance::studio {

using detail::counted;
using detail::trim;
using detail::with_commas;

/// Returns `text` with control characters and invalid UTF-8 escaped, so that it cannot move the cursor or start a line.
std::string printable(std::string_view text);

/// Returns the width of printable text, in terminal columns.
std::size_t columns(std::string_view text);

}  // namespace stance::studio
