#include "world/view/store_view.hpp"

#include <algorithm>

#include "world/requests.hpp"
#include "world/world_runtime.hpp"

namespace stance::detail {

void StoreView::refresh() {
  if (is_ticking_ || !is_stale_) return;
  is_stale_ = false;
  note_all_changed();
  captured_.plan(agents_);
  captured_groups_.clear();
  has_bound_variables_ = false;
  for (const Crowd& crowd : agents_.crowds) {
    for (const AgentOrGroupName& group : crowd.program().code.groups) captured_groups_[group.key];
    has_bound_variables_ = has_bound_variables_ || !crowd.program().source->bindings.variables.empty();
  }
  idle_ = {};
  agents_.directory.everyone().for_each([&](AgentId id) {
    if (agents_.directory.locate(id)->status != Status::running) idle_.add(id, 1);
    return true;
  });
}

void StoreView::update_idle(AgentId id) {
  const AgentLocation* location = agents_.directory.locate(id);
  if (location == nullptr || location->status == Status::running) {
    if (idle_.size() > 0) idle_.remove(id);
  } else if (!idle_.contains(id)) {
    idle_.add(id, 1);
  }
}

void StoreView::note_change(AgentId id) {
  if (is_ticking_) {
    if (agents_.directory.locate(id)->status != Status::running) later_.push_back(id);
    return;
  }
  if (is_stale_) return;
  update_idle(id);
  if (!lists_changes_) return;
  changed_.push_back(id.number);
  if (changed_.size() > agents_.directory.everyone().size()) note_all_changed();
}

void StoreView::begin_ticking() {
  refresh();
  note_all_changed();
  captured_.capture(agents_);
  for (auto& [key, group] : captured_groups_) {
    group = members(key);
    counts_[key].running = group.count_without(idle_);
  }
  world_.requests.count_by_asker(!captured_groups_.empty());
  is_ticking_ = true;
}

void StoreView::end_ticking() {
  is_ticking_ = false;
  note_all_changed();
  world_.requests.count_by_asker(false);
  for (auto& [key, group] : captured_groups_) group = nobody_;  // The world's own can then change without being copied.
  for (const AgentId id : later_) update_idle(id);
  later_.clear();
}

const Group& StoreView::members(std::uint64_t group) const {
  if (is_ticking_) return captured_groups_.at(group);
  const std::uint32_t number = agents_.directory.groups().find(group);
  return number == missing ? nobody_ : agents_.directory.groups()[number];
}

void StoreView::read(const Property& property, std::span<const Word> ids, Word* values) {
  if (is_ticking_ && property.kind != Property::Kind::alive)
    return captured_.read(property, ids, values, agents_.directory);
  for (const Word id : ids) {
    if (is_ticking_) {
      *values++ =
          id <= captured_.last_id() && agents_.directory.locate({id}) != nullptr && !idle_.contains({id}) ? 1 : 0;
    } else {
      const Agent agent = agents_.agent({id});
      *values++ = agent.program == nullptr ? 0 : read_property(agent, property, states_);
    }
  }
}

std::uint32_t StoreView::count(std::uint64_t group, AgentId asker) {
  if (is_ticking_) return counts_.at(group).running + count_newcomers(world_, group, asker);
  refresh();
  Count& count = counts_[group];
  const Group& all = members(group);
  if (std::exchange(count.version, version_of(all)) != version_of(all)) count.running = all.count_without(idle_);
  return count.running + count_newcomers(world_, group, {});
}

bool StoreView::counts_alike() const { return !world_.requests.has_spawns(); }

void StoreView::list_members(std::uint64_t group, std::vector<Word>& ids) { members(group).list_without(idle_, ids); }

bool StoreView::is_member(std::uint64_t group, AgentId id) {
  return members(group).contains(id) && !idle_.contains(id);
}

WorldView::Changes StoreView::changes() {
  if (is_ticking_) return {version_, true};
  refresh();
  if (has_bound_variables_) note_all_changed();
  lists_changes_ = true;
  return {version_, false, changed_};
}

bool StoreView::has_room_for(const SpawnSite& site, std::uint32_t count) const {
  return find_limit(world_, site, count).empty();
}

}  // namespace stance::detail
