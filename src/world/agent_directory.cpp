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
      page->newcomers = source.newcomers;
    }
  }
  last_id_ = other.last_id_;
  names_ = other.names_;
  remotes_ = other.remotes_;
  groups_ = other.groups_;
  if (!spawn_history.empty() || !other.spawn_history.empty()) spawn_history = other.spawn_history;

  return *this;
}

std::size_t AgentDirectory::bytes() const {
  std::size_t bytes = bytes_of(pages_) + groups_.bytes();
  for (const std::unique_ptr<Page>& page : pages_)
    bytes += page == nullptr ? 0 : sizeof(Page) + bytes_of(page->newcomers);
  return bytes;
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
  if (newcomer(id).series != missing) return nullptr;
  const auto next = namings().upper_bound(id.number);
  if (next == namings().begin()) return nullptr;
  const auto& entry = *std::prev(next);
  return id.number - entry.first < entry.second.count ? &entry : nullptr;
}

void AgentDirectory::append_name(AgentId id, std::string& text) const {
  if (const RemoteAgents::Entry* remote = remotes_->find(id)) {
    text += remote->name;
    return;
  }
  const auto* entry = spawn_history.has_removals && locate(id) == nullptr ? nullptr : naming_of(id);
  if (!id || (entry != nullptr && !entry->second.numbered)) {
    text += id ? entry->second.name : "none";
    return;
  }
  const bool is_numbered = entry != nullptr || newcomer(id).series != missing;
  const auto [row, index] = is_numbered ? row_and_index(id) : std::pair{std::string_view{}, id.number};
  text.append(row).append("#").append(std::to_string(index));
  if (!zone().empty()) text.append("@").append(zone());
}

AgentId AgentDirectory::find(std::uint64_t key) const {
  const auto found = names_->single_ids.find(key);
  return {found == names_->single_ids.end() ? 0 : found->second};
}

AgentId AgentDirectory::find(std::string_view name) const {
  if (const AgentId single = find(hash_name(name))) return single;
  if (const std::string_view own = without_own_zone(name); !own.empty()) {
    return own.find('@') == std::string_view::npos ? find_as_printed(own) : AgentId{};
  }
  const std::size_t mark = name.rfind('#');
  if (mark == std::string_view::npos) return {};
  const Range numbered = find_numbered(name.substr(0, mark));
  const std::uint64_t member = whole_number(name.substr(mark + 1)).value_or(0);
  if (member < 1 || member > numbered.count) return find_newcomer(name.substr(0, mark), member);
  const AgentId id{numbered.first + static_cast<std::uint32_t>(member) - 1};
  return locate(id) != nullptr ? id : AgentId{};
}

AgentId AgentDirectory::first_newcomer(std::uint32_t series, Range ids) const {
  for (std::uint64_t number = ids.first; number < ids.end(); ++number) {
    const Page* page = pages_[static_cast<std::size_t>(number / page_size)].get();
    const auto place = static_cast<std::size_t>(number % page_size);
    if (page == nullptr || page->newcomers.empty()) {
      number += page_size - 1 - place;
    } else if (page->newcomers[place].series == series && page->locations[place].in_use) {
      return {static_cast<std::uint32_t>(number)};
    }
  }
  return {};
}

AgentId AgentDirectory::find_newcomer(std::string_view row, std::uint64_t index) const {
  const auto series = std::find_if(spawn_history.series.begin(), spawn_history.series.end(),
                                   [&](const Series& one) { return same_name(one.name, row); });
  if (series == spawn_history.series.end() || index > series->last_index) return {};
  // The numbers rise with the ids, so this is a binary search. Each try goes on to the next newcomer of the row.
  const auto number = static_cast<std::uint32_t>(series - spawn_history.series.begin());
  for (std::uint32_t first = 1, end = last_id_ + 1; first < end;) {
    const std::uint32_t middle = first + (end - first) / 2;
    const AgentId next = first_newcomer(number, {middle, end - middle});
    if (next && newcomer(next).index == index) return next;
    if (next && newcomer(next).index < index) {
      first = next.number + 1;
    } else {
      end = middle;
    }
  }
  return {};
}

std::uint32_t AgentDirectory::series_of(std::string_view row) {
  for (std::uint32_t number = 0; number < spawn_history.series.size(); ++number) {
    if (same_name(spawn_history.series[number].name, row)) return number;
  }
  return append(spawn_history.series, {std::string{row}, find_numbered(row).count});
}

void AgentDirectory::name_newcomer(AgentId id, Newcomer newcomer) {
  std::vector<Newcomer>& newcomers = pages_[id.number / page_size]->newcomers;
  if (newcomers.empty()) newcomers.resize(page_size);
  newcomers[id.number % page_size] = newcomer;
}

std::pair<std::string_view, std::uint32_t> AgentDirectory::row_and_index(AgentId id) const {
  if (const Newcomer added = newcomer(id); added.series != missing)
    return {spawn_history.series[added.series].name, added.index};
  const auto* entry = naming_of(id);
  if (entry == nullptr) return {{}, 1};
  if (!entry->second.numbered) return split_agent_name(entry->second.name);
  return {entry->second.name, id.number - entry->first + 1};
}

void AgentDirectory::note_removal_by_sheet(AgentId id) {
  spawn_history.has_removals = true;
  if (const auto* entry = naming_of(id); entry != nullptr && !entry->second.numbered)
    spawn_history.removed_names[hash_name(entry->second.name)] = id.number;
}

AgentId AgentDirectory::find_in_expression(std::uint64_t key) const {
  if (const AgentId id = find(key)) return id;
  if (const AgentId id = remotes_->find(key)) return id;
  const auto removed = spawn_history.removed_names.find(key);
  return {removed == spawn_history.removed_names.end() ? 0 : removed->second};
}

AgentId AgentDirectory::find_as_printed(std::string_view name) const {
  const std::uint64_t number = name.starts_with('#') ? whole_number(name.substr(1)).value_or(0) : 0;
  const AgentId numbered{number <= last_id_ ? static_cast<std::uint32_t>(number) : 0};
  const AgentId named = find(name);
  return !named && locate(numbered) != nullptr && row_and_index(numbered).first.empty() ? numbered : named;
}

Range AgentDirectory::find_numbered(std::string_view name) const {
  const auto first = names_->first_ids.find(hash_name(name));
  return first == names_->first_ids.end() ? Range{} : Range{first->second, namings().at(first->second).count};
}

void AgentDirectory::join(std::uint32_t group, AgentId first, std::uint32_t count) {
  for (std::uint32_t page = first.number / page_size; count > 0 && page <= (first.number + count - 1) / page_size;
       ++page) {
    if (!groups_[group].has_block(page)) pages_[page]->groups.push_back(group);
  }
  groups_.add(group, first, count);
}

bool AgentDirectory::leave(std::uint32_t group, AgentId id) {
  const std::size_t blocks = groups_[group].block_count();
  if (!groups_.remove(group, id)) return false;
  if (groups_[group].block_count() < blocks) std::erase(pages_[id.number / page_size]->groups, group);
  return true;
}

std::vector<std::string_view> AgentDirectory::names() const {
  std::vector<std::string_view> names;
  names.reserve(namings().size());
  for (const auto& [first, naming] : namings()) names.emplace_back(naming.name);
  return names;
}

}  // namespace stance::detail
