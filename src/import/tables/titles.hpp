// A lone cell over a header is a title, unless a row names it. That row may be in any sheet, so such a cell is read as
// data, and taken out again once the whole world is known.
#pragma once

#include <cstddef>
#include <vector>

#include "import/draft.hpp"

namespace stance::detail {

struct PossibleTitle {
  Cell cell{};  // as the draft has it
  bool is_state = false;
  // Only when notes are kept: its place in `WorldDraft::kept`, and what stands there if it is a title.
  std::size_t kept_sheet = 0;
  std::size_t kept_row = 0;
  ParsedRow comment{};
};

void remove_titles(const std::vector<PossibleTitle>& titles, WorldDraft& world);

}  // namespace stance::detail
