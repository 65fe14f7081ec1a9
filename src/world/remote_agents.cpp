// The part of AgentDirectory that lets a world exchange agents and mail with other worlds.
#include <algorithm>

#include "base/text.hpp"
#include "world/agent_directory.hpp"

namespace stance::detail {

std::pair<std::string_view, std::uint32_t> split_agent_name(std::string_view name) {
  const std::string_view local = name.substr(0, name.find('@'));
  const std::size_t mark = local.rfind('#');
  const std::uint64_t index = mark == std::string_view::npos ? 0 : whole_number(local.substr(mark + 1)).value_or(0);
  constexpr std::uint64_t most = 0x7FFFFFFF;  // A sheet reads it as the int `index`.
  if (index < 1 || index > most) return {name, 1};
  return {local.substr(0, mark), static_cast<std::uint32_t>(index)};
}

void AgentDirectory::set_zone(std::string_view zone) {
  if (zone != names_->zone) names_.edit().zone = zone;
}

std::string_view AgentDirectory::without_own_zone(std::string_view name) const {
  const std::size_t mark = zone().empty() ? std::string_view::npos : name.find('@');
  return mark != std::string_view::npos && same_name(name.substr(mark + 1), zone()) ? name.substr(0, mark) : "";
}

std::string AgentDirectory::global_name(AgentId id) const {
  const bool has_name =
      locate(id) == nullptr ? remotes_->find(id) != nullptr : !zone().empty() || !row_and_index(id).first.empty();
  std::string name;
  if (has_name) append_name(id, name);
  return name;
}

AgentId AgentDirectory::find_anywhere(std::string_view name) {
  if (const AgentId present = find(name)) return present;
  if (const AgentId remote = remotes_->find(hash_name(name))) return remote;
  if (name.empty() || !without_own_zone(name).empty() || ids_left() == 0) return {};
  skip(1);
  remotes_.edit().add({last_id_}, {std::string{name}});
  return {last_id_};
}

void AgentDirectory::reuse_id(AgentId id) {
  std::unique_ptr<Page>& page = pages_[id.number / page_size];
  if (page == nullptr) {
    page = std::make_unique<Page>();
    page->erased = page_size;
  }
  --page->erased;
  page->locations[id.number % page_size].in_use = true;
  groups_.add(GroupTable::all, id, 1);
}

AgentId AgentDirectory::add_arrival(std::string_view name) {
  AgentId id = remotes_->find(hash_name(name));
  if (id) {
    reuse_id(id);
    if (const Newcomer own = remotes_.edit().take(id).newcomer; own.series != missing) name_newcomer(id, own);
  } else {
    id = add(1);
  }
  // An agent that has come back to where it was spawned has its name by its id.
  if (!name.empty() && global_name(id) != name && naming_of(id) == nullptr) name_agent(id, name);
  return id;
}

std::vector<std::uint64_t> AgentDirectory::group_keys(AgentId id) const {
  std::vector<std::uint64_t> keys;
  for (const std::uint32_t group : pages_[id.number / page_size]->groups) {
    if (group != GroupTable::all && groups_[group].contains(id)) keys.push_back(groups_.key(group));
  }
  std::sort(keys.begin(), keys.end());
  return keys;
}

}  // namespace stance::detail
