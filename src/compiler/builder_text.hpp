// What is behind a cell that was written in C++.
#pragma once

#include "import/draft.hpp"

namespace stance::detail {

struct Text::Content {
  Cell cell{};
  Native function{};
};

inline Native adopt(ErasedObject erase_type, Native::Run run) { return {{erase_type.object, erase_type.destroy}, run}; }

}  // namespace stance::detail
