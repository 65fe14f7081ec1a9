#include "world/group.hpp"

#include <algorithm>

namespace stance::detail {

std::pair<std::uint32_t, std::uint32_t> Group::run_from(std::uint32_t number) const {
  const auto run = runs_->lower_bound(number);
  if (run == runs_->end()) return {0, 0};
  return {std::max(run->second, number), run->first};
}

bool Group::contains(AgentId first, std::uint32_t count) const {
  const auto [low, high] = run_from(first.number);
  return first && low == first.number && high - low >= count - 1;
}

bool Group::contains_any(AgentId first, std::uint32_t count) const {
  const std::uint32_t low = run_from(first.number).first;
  return low != 0 && low - first.number < count;
}

void Group::add(AgentId first, std::uint32_t count) {
  if (count == 0) return;
  Runs& runs = runs_.edit();
  ++edits_;
  size_ += count;
  std::uint32_t low = first.number;
  const std::uint32_t high = low + count - 1;
  if (const auto before = runs.find(low - 1); before != runs.end()) {
    low = before->second;
    runs.erase(before);
  }
  const auto after = runs.upper_bound(high);
  if (after != runs.end() && after->second == high + 1) {
    after->second = low;
  } else {
    runs.emplace_hint(after, high, low);
  }
}

bool Group::remove(AgentId id) {
  if (!contains(id)) return false;
  Runs& runs = runs_.edit();
  ++edits_;
  --size_;
  const auto run = runs.lower_bound(id.number);
  if (run->second < id.number) runs.emplace_hint(run, id.number - 1, run->second);
  if (run->first > id.number) {
    run->second = id.number + 1;
  } else {
    runs.erase(run);
  }
  return true;
}

}  // namespace stance::detail
