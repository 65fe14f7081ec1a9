// Finds whether all newcomers of one request start alike, so that the rest can be copies of the first.
#pragma once

#include <span>

#include "runtime/agent.hpp"

namespace stance::detail {

/// `first` has just started with `starts`, which are part of `code`, and took no transition while it settled. The
/// result is true if any other would end up the same, but for the variables in `differing`, and would change nothing
/// else.
bool starts_alike(const Agent& first, std::span<const StartOverride> starts, const Code& code,
                  std::span<const Slot> differing);

}  // namespace stance::detail
