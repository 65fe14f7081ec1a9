// Gives constants of a draft new values, for a test or for `--set`.
#pragma once

#include <span>

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "import/draft.hpp"

namespace stance::detail {

/// Each name is as in stance::Constant. It is an error if no sheet declares it, or if the value has the wrong type.
void override_constants(std::span<const ConstantDraft> overrides, WorldDraft& world, Diagnostics& errors);

}  // namespace stance::detail
