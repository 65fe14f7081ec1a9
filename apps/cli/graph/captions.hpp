// The words on a diagram.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "graph/diagram.hpp"

namespace stance::cli {

/// One printable line of at most `width` columns. What is too long loses its middle, since the ends tell texts apart.
std::string abridged(std::string_view text, std::size_t width);

/// Such as "Hit if hp < 5", on two lines if it is long.
std::string caption_of(std::string_view on, std::string_view guard);

/// For each target: "25%" if all the weights are numbers, or else "weight hp * 5".
std::vector<std::string> odds_of(const Move& move);

/// Makes "25%" of "25% if angry" and "25% if not angry".
void join_opposites(std::vector<std::string>& captions);

/// The tests, joined by `and`, with which the guards of all the moves begin.
std::string_view shared_guard(const std::vector<const Move*>& moves);
/// What follows that in one of the guards.
std::string_view guard_after(std::string_view shared, std::string_view guard);

}  // namespace stance::cli
