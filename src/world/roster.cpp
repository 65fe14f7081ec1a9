#include "world/roster.hpp"

#include <iterator>

#include "chart/text.hpp"

namespace stance::detail {

AgentId Roster::enrol(std::uint32_t count) {
  const AgentId first{last_id_ + 1};
  last_id_ += count;
  while (pages_.size() <= last_id_ / page_size) pages_.push_back(std::make_unique<std::array<Address, page_size>>());
  groups_[everyone].add(first, count);
  return first;
}

bool Roster::is_taken(std::string_view name) const { return first_ids_.contains(hash_name(name)); }

void Roster::name_agent(AgentId id, std::string_view name) {
  namings_.emplace(id.number, Naming{std::string{name}, 1, false});
  first_ids_.emplace(hash_name(name), id.number);
}

void Roster::name_group(AgentId first, std::uint32_t count, std::string_view name) {
  groups_[group_number(name)].add(first, count);
  if (count == 0) return;
  namings_.emplace(first.number, Naming{std::string{name}, count, true});
  first_ids_.emplace(hash_name(name), first.number);
}

void Roster::append_name(AgentId id, std::string& text) const {
  const auto next = namings_.upper_bound(id.number);
  const auto* entry = next == namings_.begin() ? nullptr : &*std::prev(next);
  if (entry == nullptr || id.number - entry->first >= entry->second.count) {
    text += id ? "#" + std::to_string(id.number) : "none";
    return;
  }
  text += entry->second.name;
  if (entry->second.numbered) text.append("#").append(std::to_string(id.number - entry->first + 1));
}

AgentId Roster::find(std::uint64_t key) const {
  const auto found = first_ids_.find(key);
  return {found == first_ids_.end() ? 0 : found->second};
}

AgentId Roster::find(std::string_view name) const {
  if (const AgentId single = find(hash_name(name)); single && !namings_.at(single.number).numbered) return single;
  const std::size_t mark = name.rfind('#');
  const AgentId first = find(hash_name(name.substr(0, mark)));
  if (mark == std::string_view::npos || !first) return {};
  const Naming& naming = namings_.at(first.number);
  const std::uint64_t member = whole_number(name.substr(mark + 1)).value_or(0);
  if (!naming.numbered || member < 1 || member > naming.count) return {};
  return {first.number + static_cast<std::uint32_t>(member) - 1};
}

std::uint32_t Roster::group_number(std::string_view name) { return group_number(hash_name(name)); }

std::uint32_t Roster::group_number(std::uint64_t key) {
  const auto [entry, is_new] = group_numbers_.try_emplace(key, static_cast<std::uint32_t>(groups_.size()));
  if (is_new) groups_.emplace_back();
  return entry->second;
}

const Group* Roster::find_group(std::string_view name) const {
  const auto found = group_numbers_.find(hash_name(name));
  return found == group_numbers_.end() ? nullptr : &groups_[found->second];
}

std::vector<std::string_view> Roster::names() const {
  std::vector<std::string_view> names;
  names.reserve(namings_.size());
  for (const auto& [first, naming] : namings_) names.emplace_back(naming.name);
  return names;
}

}  // namespace stance::detail
