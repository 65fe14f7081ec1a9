#include "world/request_queue.hpp"

#include <utility>

namespace stance::detail {

RequestQueue& RequestQueue::operator=(const RequestQueue& other) {
  warned_of_rounds = other.warned_of_rounds;
  if (this == &other || (empty() && other.empty())) return *this;
  waiting_ = other.waiting_;
  sites_ = other.sites_;
  site_numbers_ = other.site_numbers_;
  newcomers_ = other.newcomers_;
  removals_ = other.removals_;
  return *this;
}

void RequestQueue::add_spawn(AgentId by, const std::shared_ptr<const SpawnSite>& action, std::uint32_t count,
                             std::span<const Word> values) {
  const auto [number, is_new] = site_numbers_.try_emplace(action.get(), size_of(sites_));
  if (is_new) sites_.push_back({action});
  sites_[number->second].newcomers += count;
  newcomers_ += count;
  if (counts_by_asker_) by_asker_[by.number].push_back(size_of(waiting_.entries));
  waiting_.entries.push_back(
      {by, number->second, count, size_of(waiting_.values), values.size() > action->variables.size()});
  waiting_.values.insert(waiting_.values.end(), values.begin(), values.end());
}

void RequestQueue::add_removal(Range ids) {
  removals_ += ids.count;
  if (!empty()) {
    if (Entry& last = waiting_.entries.back(); last.site == missing && last.first + last.count == ids.first) {
      last.count += ids.count;
      return;
    }
  }
  waiting_.entries.push_back({.count = ids.count, .first = ids.first});
}

bool RequestQueue::is_new_group_removal(std::uint64_t group, std::uint64_t additions) {
  const auto [known, is_new] = removed_groups_.try_emplace(group, additions);
  return std::exchange(known->second, additions) != additions || is_new;
}

void RequestQueue::take_round(Round& round) {
  round.entries.clear();
  round.values.clear();
  std::swap(round, waiting_);
  removed_groups_.clear();
}

void RequestQueue::note_done(const Entry& entry, std::uint32_t count) {
  if (entry.site == missing) {
    removals_ -= count;
  } else {
    newcomers_ -= count;
    sites_[entry.site].newcomers -= count;
  }
}

void RequestQueue::clear() {
  waiting_.entries.clear();
  waiting_.values.clear();
  sites_.clear();
  site_numbers_.clear();
  newcomers_ = removals_ = 0;
}

void RequestQueue::count_by_asker(bool is_on) {
  counts_by_asker_ = is_on;
  if (!by_asker_.empty()) by_asker_ = {};
  for (std::uint32_t index = 0; is_on && index < waiting_.entries.size(); ++index) {
    if (waiting_.entries[index].site != missing) by_asker_[waiting_.entries[index].by.number].push_back(index);
  }
}

std::span<const std::uint32_t> RequestQueue::asked_by(AgentId asker) const {
  const auto own = by_asker_.find(asker.number);
  return own == by_asker_.end() ? std::span<const std::uint32_t>{} : own->second;
}

}  // namespace stance::detail
