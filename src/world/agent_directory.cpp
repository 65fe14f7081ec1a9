#include "world/agent_directory.hpp"

#include <algorithm>
#include <iterator>

#include "base/text.hpp"

namespace stance::detail {

AgentDirectory& AgentDirectory::operator=(const AgentDirectory& other) {
  if (this == &other) return *this;
  pages_.resize(other.pages_.size());
  for (std::size_t index = 0; index < pages_.size(); ++index) {
    std::unique_ptr<Page>& page = pages_[index];
    if (other.pages_[index] == nullptr) {
      page.reset();
    } else {
      if (page == nullptr) page = std::make_unique<Page>();
      const Page& source = *other.pages_[index];
      std::copy_n(&source.locations, 1, &page->locations);  // This calls memmove, which is faster than `=`.
      page->erased = source.erased;
      page->groups = source.groups;
    }
  }
  last_id_ = other.last_id_;
  names_ = other.names_;
  groups_ = other.groups_;

  return *this;
}

std::size_t AgentDirectory::bytes() const {
  const auto freed = static_cast<std::size_t>(std::count(pages_.begin(), pages_.end(), nullptr));
  return (pages_.size() - freed) * sizeof(Page) + bytes_of(pages_) + groups_.bytes();
}

void AgentDirectory::skip(std::uint32_t count) {
  while (count > 0) {
    const std::uint32_t first = last_id_ + 1;
    const std::uint32_t here = std::min(count, page_size - first % page_size);
    if (pages_.size() <= first / page_size) pages_.push_back(here == page_size ? nullptr : std::make_unique<Page>());
    if (std::unique_ptr<Page>& page = pages_.back(); page != nullptr && (page->erased += here) == page_size)
      page.reset();
    last_id_ += here;
    count -= here;
  }
}

AgentId AgentDirectory::add(std::uint32_t count) {
  const AgentId first{last_id_ + 1};
  last_id_ += count;
  while (pages_.size() <= last_id_ / page_size) pages_.push_back(std::make_unique<Page>());
  for (std::uint32_t number = first.number; number <= last_id_; ++number) {
    pages_[number / page_size]->locations[number % page_size].in_use = true;
  }
  groups_.add(GroupTable::all, first, count);
  return first;
}

void AgentDirectory::erase(AgentId id) {
  groups_.remove(GroupTable::all, id);
  const std::vector<std::uint32_t>& groups = pages_[id.number / page_size]->groups;
  for (std::size_t index = groups.size(); index-- > 0;) leave(groups[index], id);
  if (const auto* naming = naming_of(id); naming != nullptr && !naming->second.numbered) {
    const std::uint64_t key = hash_name(naming->second.name);
    names_.edit().single_ids.erase(key);
    names_.edit().namings.erase(id.number);
  }
  *locate(id) = {};
  std::unique_ptr<Page>& page = pages_[id.number / page_size];
  if (++page->erased == page_size) page.reset();
}

bool AgentDirectory::is_taken(std::string_view name) const {
  const std::uint32_t number = find_group(name);
  return find(name) || (number != missing && number != GroupTable::all && groups_[number].size() > 0);
}

void AgentDirectory::name(AgentId first, const Naming& naming) {
  Names& names = names_.edit();
  names.namings.emplace(first.number, naming);
  (naming.numbered ? names.first_ids : names.single_ids)[hash_name(naming.name)] = first.number;
}

void AgentDirectory::name_group(AgentId first, std::uint32_t count, std::string_view name) {
  join(group_number(hash_name(name)), first, count);
  if (count > 0) this->name(first, {std::string{name}, count, true});
}

const AgentDirectory::Namings::value_type* AgentDirectory::naming_of(AgentId id) const {
  const auto next = namings().upper_bound(id.number);
  if (next == namings().begin()) return nullptr;
  const auto& entry = *std::prev(next);
  return id.number - entry.first < entry.second.count ? &entry : nullptr;
}

void AgentDirectory::append_name(AgentId id, std::string& text) const {
  const auto* entry = naming_of(id);
  if (entry == nullptr) {
    text += id ? "#" + std::to_string(id.number) : "none";
    return;
  }
  text += entry->second.name;
  if (entry->second.numbered) text.append("#").append(std::to_string(id.number - entry->first + 1));
}

AgentId AgentDirectory::find(std::uint64_t key) const {
  const auto found = names_->single_ids.find(key);
  return {found == names_->single_ids.end() ? 0 : found->second};
}

AgentId AgentDirectory::find(std::string_view name) const {
  if (const AgentId single = find(hash_name(name))) return single;
  const std::size_t mark = name.rfind('#');
  if (mark == std::string_view::npos) return {};
  const Range numbered = find_numbered(name.substr(0, mark));
  const std::uint64_t member = whole_number(name.substr(mark + 1)).value_or(0);
  if (member < 1 || member > numbered.count) return {};
  const AgentId id{numbered.first + static_cast<std::uint32_t>(member) - 1};
  return locate(id) != nullptr ? id : AgentId{};
}

Range AgentDirectory::find_numbered(std::string_view name) const {
  const auto first = names_->first_ids.find(hash_name(name));
  return first == names_->first_ids.end() ? Range{} : Range{first->second, namings().at(first->second).count};
}

void AgentDirectory::join(std::uint32_t group, AgentId first, std::uint32_t count) {
  for (std::uint32_t page = first.number / page_size; count > 0 && page <= (first.number + count - 1) / page_size;
       ++page) {
    if (!groups_[group].contains_any({page * page_size}, page_size)) pages_[page]->groups.push_back(group);
  }
  groups_.add(group, first, count);
}

bool AgentDirectory::leave(std::uint32_t group, AgentId id) {
  if (!groups_.remove(group, id)) return false;
  const std::uint32_t page = id.number / page_size;
  if (!groups_[group].contains_any({page * page_size}, page_size)) std::erase(pages_[page]->groups, group);
  return true;
}

std::vector<std::string_view> AgentDirectory::names() const {
  std::vector<std::string_view> names;
  names.reserve(namings().size());
  for (const auto& [first, naming] : namings()) names.emplace_back(naming.name);
  return names;
}

}  // namespace stance::detail
