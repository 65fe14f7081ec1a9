// The entry point of `stance check`, which gives hints as well as the warnings of the public `check`.
#pragma once

#include "compiler/checks/hints.hpp"
#include "stance/draft.hpp"

namespace stance::detail {

/// Does what `check(draft)` does. If there are no errors, it also adds to `hints`.
Result<> check_with_hints(const Draft& draft, checks::Hints& hints);

}  // namespace stance::detail
