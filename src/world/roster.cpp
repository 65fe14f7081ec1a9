#include "world/roster.hpp"

#include <iterator>

#include "chart/text.hpp"

namespace stance::detail {

AgentId Roster::enrol(std::uint32_t count) {
  const AgentId first{last_id_ + 1};
  last_id_ += count;
  while (pages_.size() <= last_id_ / page_size) pages_.push_back(std::make_unique<Page>());
  for (std::uint32_t number = first.number; number <= last_id_; ++number) {
    pages_[number / page_size]->addresses[number % page_size].in_use = true;
  }
  groups_[everyone].add(first, count);
  return first;
}

void Roster::strike(AgentId id) {
  for (Group& group : groups_) group.remove(id);
  if (const auto naming = namings_.find(id.number); naming != namings_.end() && !naming->second.numbered) {
    single_ids_.erase(hash_name(naming->second.name));
    namings_.erase(naming);
  }
  *address(id) = {};
  std::unique_ptr<Page>& page = pages_[id.number / page_size];
  if (++page->struck == page_size) page.reset();
}

bool Roster::is_taken(std::string_view name) const {
  const std::uint32_t number = find_group(name);
  return find(name) || (number != missing && number != everyone && groups_[number].size() > 0);
}

void Roster::name_agent(AgentId id, std::string_view name) {
  namings_.emplace(id.number, Naming{std::string{name}, 1, false});
  single_ids_.emplace(hash_name(name), id.number);
}

void Roster::name_group(AgentId first, std::uint32_t count, std::string_view name) {
  groups_[group_number(name)].add(first, count);
  if (count == 0) return;
  namings_.emplace(first.number, Naming{std::string{name}, count, true});
  first_ids_[hash_name(name)] = first.number;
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
  const auto found = single_ids_.find(key);
  return {found == single_ids_.end() ? 0 : found->second};
}

AgentId Roster::find(std::string_view name) const {
  if (const AgentId single = find(hash_name(name))) return single;
  const std::size_t mark = name.rfind('#');
  const auto first =
      mark == std::string_view::npos ? first_ids_.end() : first_ids_.find(hash_name(name.substr(0, mark)));
  if (first == first_ids_.end()) return {};
  const std::uint64_t member = whole_number(name.substr(mark + 1)).value_or(0);
  if (member < 1 || member > namings_.at(first->second).count) return {};
  const AgentId id{first->second + static_cast<std::uint32_t>(member) - 1};
  return address(id) != nullptr ? id : AgentId{};
}

std::uint32_t Roster::group_number(std::string_view name) { return group_number(hash_name(name)); }

std::uint32_t Roster::group_number(std::uint64_t key) {
  const auto [entry, is_new] = group_numbers_.try_emplace(key, static_cast<std::uint32_t>(groups_.size()));
  if (is_new) groups_.emplace_back();
  return entry->second;
}

std::uint32_t Roster::find_group(std::string_view name) const {
  const auto found = group_numbers_.find(hash_name(name));
  return found == group_numbers_.end() ? missing : found->second;
}

std::vector<std::string_view> Roster::names() const {
  std::vector<std::string_view> names;
  names.reserve(namings_.size());
  for (const auto& [first, naming] : namings_) names.emplace_back(naming.name);
  return names;
}

}  // namespace stance::detail
