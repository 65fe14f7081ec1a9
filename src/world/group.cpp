#include "world/group.hpp"

#include <iterator>

namespace stance::detail {

void Group::add(AgentId first, std::uint32_t count) {
  if (count == 0) return;
  size_ += count;
  const std::uint32_t last = first.number + count - 1;
  const auto next = runs_.upper_bound(first.number);
  if (next != runs_.begin() && std::prev(next)->second + 1 == first.number) {
    std::prev(next)->second = last;
  } else {
    runs_.emplace_hint(next, first.number, last);
  }
}

}  // namespace stance::detail
