#include "world/newcomers.hpp"

#include "base/text.hpp"
#include "ir/arithmetic.hpp"
#include "world/alike_starts.hpp"
#include "world/population.hpp"

namespace stance::detail {

RowSpawner::RowSpawner(WorldRuntime& world, const FoundRow& found)
    : world_(&world),
      row_(found.row),
      code_(&found.chart->code),
      crowd_(crowd_for(world, found.chart->program)),
      starts_(found.row->starts) {
  if (crowd().program().has_owner) owner_for_ = find_owner_for(world.roles, world.agents, crowd_);
}

std::optional<RowSpawner> RowSpawner::find(WorldRuntime& world, std::string_view row, std::string& error) {
  const FoundRow found = find_row(world.drafts, hash_name(row));
  if (found.row == nullptr || !found.row->is_group) {
    Suggestion suggestion{row};
    for (const auto& draft : world.drafts) suggestion.consider_all(draft->compiled.world_names->counted_rows.names());
    error = "cannot spawn " + quoted(row) + ": this world's agents table has no row of that name with a count" +
            suggestion.text();
    return std::nullopt;
  }
  RowSpawner spawner{world, found};
  if (!spawner.crowd().program().has_owner || spawner.owner_for_ != nullptr) return spawner;
  error = "cannot spawn " + quoted(row) + ", because it needs an owner; give the world a Role for the chart " +
          quoted(spawner.crowd().program().name);
  return std::nullopt;
}

void RowSpawner::give(const Assignment& assignment) { give_start(starts_, assignment); }

AgentId RowSpawner::add() {
  AgentDirectory& directory = world_->agents.directory;
  if (series_ == missing) {
    series_ = directory.series_of(row_->name);
    for (const std::uint64_t group : row_->groups) groups_.push_back(directory.group_number(group));
  }
  const AgentId id = directory.add(1);
  directory.locate(id)->crowd = crowd_;
  directory.name_newcomer(id, {series_, ++directory.spawn_history.series[series_].last_index});
  for (const std::uint32_t group : groups_) directory.join(group, id, 1);
  return id;
}

void RowSpawner::start(AgentId id, const AnyOwner& owner, AgentId by, StateIndex entry) const {
  add_row(*world_, id, owner);
  give_variables(*world_, id, as_int(world_->agents.directory.newcomer(id).index), starts_, *code_);
  start_agent(*world_, id, by, entry);
}

bool RowSpawner::can_copy(AgentId first, std::span<const Slot> differing) const {
  return world_->observers().empty() && starts_alike(world_->agents.agent(first), starts_, *code_, differing);
}

void RowSpawner::add_copies(AgentId first, std::uint32_t count, std::span<const Slot> differing, const Word* values) {
  AgentDirectory& directory = world_->agents.directory;
  Crowd& crowd = world_->agents.crowds[crowd_];
  std::uint32_t row = crowd.size();
  const Range ids{directory.add(count).number, count};
  for (const std::uint32_t group : groups_) directory.join(group, {ids.first}, count);
  if (crowd.program().ticks_in_order) world_->agents.in_order.add({ids.first}, count);
  crowd.add_copies(directory.locate(first)->row, ids);

  const Agent columns = crowd.origin();
  StateBuckets* const buckets = world_->batches.buckets(crowd_);
  for (std::uint32_t id = ids.first; id < ids.end(); ++id, ++row) {
    *directory.locate({id}) = {row, crowd_, Status::running, true};
    directory.name_newcomer({id}, {series_, ++directory.spawn_history.series[series_].last_index});
    (&columns.wide(Schema::random_stream))[row] = stream_start(world_->seed, id - 1);
    for (const Slot slot : differing) {
      if (slot != missing) (&columns[slot])[row] = *values;
      ++values;
    }
    if (buckets != nullptr) buckets->added(row);
    world_->note_change({id});
  }
}

AgentId request_newcomer(WorldRuntime& world, std::string_view row, const SpawnOptions& options) {
  std::string error;
  std::optional<RowSpawner> spawner = RowSpawner::find(world, row, error);
  if (!spawner) {
    world.report(diagnose(Severity::error, {}, {}, error));
    return {};
  }
  const std::optional<CheckedSpawn> checked = check_spawn(world, spawner->crowd().shared_program(), {}, options);
  if (!checked) return {};
  const AgentId id = spawner->add();
  world.note_change(id);
  const AnyOwner owner = spawner->owner_for(id);
  request_change(world, {id, command::Start{&owner, checked->entry, checked->starts}});
  return id;
}

}  // namespace stance::detail
