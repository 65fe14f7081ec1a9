// Escapes text for a terminal, measures its width, and parses numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace stance::cli {

using detail::counted;
using detail::trim;
using detail::with_commas;

/// Returns `text` with control characters and invalid UTF-8 escaped, so that it cannot move the cursor or start a line.
std::string printable(std::string_view text);

/// Returns the width of printable text, in terminal columns.
std::size_t columns(std::string_view text);

/// Returns printable text with spaces added at the end, so that it is at least `width` columns wide.
std::string padded(std::string_view text, std::size_t width);

/// Returns a path as the user would type it in a command.
std::string shell_path(std::string_view path);

/// Returns nothing unless all of `text` is decimal digits and the number fits in 64 bits.
std::optional<std::uint64_t> parse_whole(std::string_view text);

/// Returns nothing unless all of `text` is a finite decimal number.
std::optional<double> parse_real(std::string_view text);

}  // namespace stance::cli
