// Writes the text on a diagram's nodes and edges.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "studio/graph/diagram.hpp"

namespace stance::studio {

/// Returns `text` as one printable line of at most `width` columns. If the text is too long, its middle is removed,
/// because similar texts usually differ at their ends.
std::string elided(std::string_view text, std::size_t width);

/// Returns the caption of a transition, such as "Hit if hp < 5". A long caption has two lines.
std::string caption_of(std::string_view on, std::string_view guard);

/// Returns a caption such as "defer Punch for 8 ticks".
std::string deferral_caption(const Transition& transition);

/// Adds a line such as "(from Windup)", which names a state inside a folded part. An empty `path` adds nothing.
std::string with_inner_state(std::string caption, std::string_view preposition, std::string_view path);

/// Returns "use attack", and a line for each of the first few settings, such as "with WINDUP = 0.3s".
std::vector<std::string> use_captions(std::string_view chart, const std::vector<std::string_view>& settings);

/// Returns the weight as it was written, or "1" if none was.
std::string weight_caption(const Transition::Target& target);

/// Returns a caption for each target: "25%" if all the weights are numbers, and otherwise "weight hp * 5".
std::vector<std::string> probability_captions(const Transition& transition);

/// Replaces a pair such as "25% if angry" and "25% if not angry" with "25%".
void merge_complementary_captions(std::vector<std::string>& captions);

/// Returns the tests, joined by `and`, that the guards of all the transitions start with.
std::string_view common_guard_prefix(const std::vector<const Transition*>& transitions);
/// Returns the rest of `guard` after `shared`, which is a result of common_guard_prefix.
std::string_view guard_after_prefix(std::string_view shared, std::string_view guard);

}  // namespace stance::studio
