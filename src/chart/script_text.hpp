// What is behind a cell that was written in C++.
#pragma once

#include "chart/draft.hpp"

namespace stance::detail {

struct Text::Content {
  Cell cell{};
  Native function{};
};

inline Native adopt(Orphan orphan, Native::Run run) { return {{orphan.object, orphan.destroy}, run}; }

}  // namespace stance::detail
