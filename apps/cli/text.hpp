// Text for people: making it safe to show, measuring it, and numbers in and out.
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

/// With control characters and invalid UTF-8 written as escapes, so that it cannot move a cursor or start a line.
std::string printable(std::string_view text);

/// How many columns of a terminal printable text takes.
std::size_t columns(std::string_view text);

/// Printable text, followed by the spaces that make it `width` columns wide.
std::string padded(std::string_view text, std::size_t width);

/// Nothing unless the whole text is decimal digits that fit.
std::optional<std::uint64_t> parse_whole(std::string_view text);

/// Nothing unless the whole text is a finite decimal number.
std::optional<double> parse_real(std::string_view text);

}  // namespace stance::cli
