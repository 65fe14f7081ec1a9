// Pads and quotes text for a terminal, and parses numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "studio/printable.hpp"

namespace stance::cli {

// The program shares its diagrams and its sentences with the studio.
using namespace studio;

/// Returns printable text with spaces added at the end, so that it is at least `width` columns wide.
std::string padded(std::string_view text, std::size_t width);

/// Returns a path as the user would type it in a command.
std::string shell_path(std::string_view path);

/// Returns nothing unless all of `text` is decimal digits and the number fits in 64 bits.
std::optional<std::uint64_t> parse_whole(std::string_view text);

/// Returns nothing unless all of `text` is a finite decimal number.
std::optional<double> parse_real(std::string_view text);

}  // namespace stance::cli
