// The part of AgentDirectory that lets a world exchange agents and mail with other worlds.
#include <algorithm>

#include "base/text.hpp"
#include "world/agent_directory.hpp"

namespace stance::detail {

namespace {

// The number at the end of a name such as "wolf#3" or "#7". It is 0 if there is none.
std::uint64_t number_at_end(std::string_view name) {
  const std::size_t mark = name.rfind('#');
  return mark == std::string_view::npos ? 0 : whole_number(name.substr(mark + 1)).value_or(0);
}

}  // namespace

std::pair<std::string_view, std::uint32_t> split_agent_name(std::string_view name) {
  constexpr std::uint64_t most = 0x7FFFFFFF;  // A sheet reads it as the int `index`.
  const std::string_view local = name.substr(0, name.find('@'));
  const std::uint64_t index = number_at_end(local);
  if (index < 1 || index > most || local.rfind('#') == 0) return {name, 1};
  return {local.substr(0, local.rfind('#')), static_cast<std::uint32_t>(index)};
}

void AgentDirectory::set_zone(std::string_view zone) {
  if (zone != names_->zone) names_.edit().zone = zone;
}

std::string_view AgentDirectory::without_own_zone(std::string_view name) const {
  const std::size_t mark = zone().empty() ? std::string_view::npos : name.find('@');
  const bool is_own = mark != std::string_view::npos && same_name(name.substr(mark + 1), zone());
  return is_own && number_at_end(name.substr(0, mark)) > 0 ? name.substr(0, mark) : "";
}

bool AgentDirectory::could_give_name(std::string_view name) const {
  const std::string_view own = without_own_zone(name);
  if (own.empty() || remotes_->find(hash_name(name))) return false;
  const std::string_view row = own.substr(0, own.rfind('#'));
  std::uint64_t given = row.empty() ? last_id_ : find_numbered(row).count;
  for (const Series& series : spawn_history.series) given = same_name(series.name, row) ? series.last_index : given;
  return number_at_end(own) > given;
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
  if (!zone().empty() && name.find('@') == std::string_view::npos && number_at_end(name) > 0)
    return find_anywhere(std::string{name}.append("@").append(zone()));
  if (const AgentId remote = remotes_->find(hash_name(name))) return remote;
  const bool was_removed = !without_own_zone(name).empty() || spawn_history.removed_names.contains(hash_name(name));
  if (name.empty() || was_removed || ids_left() == 0) return {};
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
