// Wraps the game's functions for a chart that uses the chart that they were written for.
#pragma once

#include <cstdint>

#include "import/draft.hpp"

namespace stance::detail {

/// Lets a hook, a call or a function see the states and the constants of one part.
Native in_part(const Native& function, std::uint32_t part);

/// Lets a function of a base class run for an owner of a derived class.
Native for_derived(const Native& function, Upcast upcast);
/// Does that for both functions of a binding, which still have one object afterwards.
void adapt_to_derived(BindingDraft& binding, Upcast upcast);

/// The game's own function, however often it was wrapped.
Native::Run unwrapped_run(const Native& function);

}  // namespace stance::detail
