#include "world/group.hpp"

#include <algorithm>

namespace stance::detail {

std::pair<std::uint32_t, std::uint32_t> Group::run_from(std::uint32_t number) const {
  const auto run = runs_.lower_bound(number);
  if (run == runs_.end()) return {0, 0};
  return {std::max(run->second, number), run->first};
}

bool Group::contains(AgentId id) const { return id && run_from(id.number).first == id.number; }

void Group::add(AgentId first, std::uint32_t count) {
  if (count == 0) return;
  ++edits_;
  size_ += count;
  std::uint32_t low = first.number;
  const std::uint32_t high = low + count - 1;
  if (const auto before = runs_.find(low - 1); before != runs_.end()) {
    low = before->second;
    runs_.erase(before);
  }
  const auto after = runs_.upper_bound(high);
  if (after != runs_.end() && after->second == high + 1) {
    after->second = low;
  } else {
    runs_.emplace_hint(after, high, low);
  }
}

bool Group::remove(AgentId id) {
  if (!contains(id)) return false;
  ++edits_;
  --size_;
  const auto run = runs_.lower_bound(id.number);
  if (run->second < id.number) runs_.emplace_hint(run, id.number - 1, run->second);
  if (run->first > id.number) {
    run->second = id.number + 1;
  } else {
    runs_.erase(run);
  }
  return true;
}

}  // namespace stance::detail
