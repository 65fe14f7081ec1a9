// Turns a world's sheets into C++, for `stance compile`.
#pragma once

#include <string>

#include "stance/draft.hpp"
#include "stance/result.hpp"

namespace stance::detail {

/// With `for_owners`, each chart is also compiled as a Builder with an owner would build it.
Result<std::string> generate_world(const Draft& draft, bool for_owners);

/// Takes the address that `stance_compiled_world` returns, in a library that was built from that C++.
void add_generated_world(void* world);

}  // namespace stance::detail
