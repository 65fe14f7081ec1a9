// Merged cells, followed down a sheet at a cost that does not depend on their size.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace stance::detail::xlsx {

struct Range {
  std::uint32_t top = 0;
  std::uint32_t left = 0;
  std::uint32_t bottom = 0;
  std::uint32_t right = 0;

  friend bool operator==(const Range&, const Range&) = default;
};

class Merges {
 public:
  explicit Merges(std::vector<Range> ranges);

  /// Rows come in order. Gives a range that overlaps another, if it meets one.
  std::optional<Range> move_to(std::uint32_t row);
  /// The range that holds this column of the present row, or null.
  const Range* over(std::uint32_t column) const;

 private:
  std::vector<Range> ranges_;  // from the top
  std::size_t begun_ = 0;
  std::map<std::uint32_t, Range> latest_;  // by right column; they share no column, and some have ended
  std::uint32_t row_ = 0;
};

}  // namespace stance::detail::xlsx
