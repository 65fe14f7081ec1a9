#include "import/files/xlsx/merges.hpp"

#include <algorithm>
#include <utility>

namespace stance::detail::xlsx {

Merges::Merges(std::vector<Range> ranges) : ranges_(std::move(ranges)) {
  std::stable_sort(ranges_.begin(), ranges_.end(), [](const Range& a, const Range& b) { return a.top < b.top; });
}

std::optional<Range> Merges::move_to(std::uint32_t row) {
  row_ = row;
  for (; begun_ < ranges_.size() && ranges_[begun_].top <= row; ++begun_) {
    const Range& range = ranges_[begun_];
    auto old = latest_.lower_bound(range.left);
    for (; old != latest_.end() && old->second.left <= range.right; old = latest_.erase(old)) {
      if (old->second.bottom >= range.top && old->second != range) return range;
    }
    latest_.emplace(range.right, range);
  }
  return std::nullopt;
}

const Range* Merges::over(std::uint32_t column) const {
  const auto found = latest_.lower_bound(column);
  const bool holds = found != latest_.end() && found->second.left <= column && found->second.bottom >= row_;
  return holds ? &found->second : nullptr;
}

}  // namespace stance::detail::xlsx
