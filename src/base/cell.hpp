// A piece of an author's text, and where it was written.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace stance::detail {

struct Place {
  std::shared_ptr<const std::string> file{};
  std::uint32_t row = 0;     // from 1; 0 means the whole file
  std::uint32_t column = 0;  // from 1; 0 means the whole row or line
};

/// Where a `use` stands that has brought a row into a chart.
struct UseSite {
  Place place{};
  std::shared_ptr<const UseSite> outer{};  // the `use` that brought in that row, if any
};

/// The text has no space around it. A blank cell still has its place, and a missing column has the place of its row.
struct Cell {
  std::string text{};
  Place place{};

  bool blank() const { return text.empty(); }
};

}  // namespace stance::detail
