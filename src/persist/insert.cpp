// Adds the agents and letters of another world to this one. All is read and checked first, so nothing here can fail.
#include "persist/agent_transfer.hpp"
#include "persist/arrivals.hpp"
#include "persist/references.hpp"
#include "world/loading.hpp"
#include "world/population.hpp"
#include "world/requests.hpp"

namespace stance {
namespace detail {
namespace {

class Inserter {
 public:
  Inserter(WorldRuntime& world, Arrivals& arrivals) : world_(world), arrivals_(arrivals) {}

  // All agents get their ids before any is filled in, so that they can refer to each other. All have their mail before
  // any code of theirs runs.
  std::vector<AgentId> insert(const std::vector<Role>& roles) {
    for (const Arrivals::Chart& chart : arrivals_.charts) {
      crowds_.push_back(crowd_for(world_, chart.program));
      migrations_.emplace_back(chart.schema, world_.agents.crowds[crowds_.back()].program(), Origin::save);
    }
    keep_roles(world_, roles);
    for (const Arrivals::Agent& agent : arrivals_.agents) ids_.push_back(add_to_directory(agent));
    for (std::size_t index = 0; index < ids_.size(); ++index) fill(ids_[index], arrivals_.agents[index]);
    for (Arrivals::Letter& letter : arrivals_.letters) post(letter);
    for (const std::uint16_t crowd : crowds_) add_remotes_named_by(world_, world_.agents.crowds[crowd].program());
    world_.update_traced_agents();
    for (std::size_t index = 0; index < ids_.size(); ++index) start(index);
    return std::move(ids_);
  }

 private:
  struct Repair {
    bool is_needed = false;
    Range unset{};  // in `unset_`
  };

  AgentId translate(AgentId id) {
    if (const auto own = arrivals_.agent_indices.find(id.number); own != arrivals_.agent_indices.end())
      return ids_[own->second];
    const auto name = id ? arrivals_.names.find(id.number) : arrivals_.names.end();
    return name == arrivals_.names.end() ? AgentId{} : directory_.find_anywhere(name->second);
  }

  // An agent that comes as "wolf#3" keeps this world's own newcomers from getting that name.
  void reserve_number(std::string_view name) {
    const auto [row, index] = split_agent_name(name);
    if (row == name || name.find('@') != std::string_view::npos) return;
    const AgentRow* found = find_row(world_.drafts, hash_name(row)).row;
    if (found == nullptr || !found->is_group || index <= directory_.find_numbered(row).count) return;
    std::uint32_t& last = directory_.spawn_history.series[directory_.series_of(found->name)].last_index;
    last = std::max(last, index);
  }

  AgentId add_to_directory(const Arrivals::Agent& agent) {
    reserve_number(agent.name);
    const AgentId id = directory_.add_arrival(agent.name);
    directory_.locate(id)->crowd = crowds_[agent.chart];
    for (const std::uint64_t key : agent.groups) {
      const std::uint32_t group = directory_.group_number(key);
      if (!directory_.groups()[group].contains(id)) directory_.join(group, id, 1);
    }
    return id;
  }

  // A crowd is quicker if its agents share the world's clock. An agent keeps its own if that was not like its old
  // world's, or if it has been in a state for longer than this world has run, since no time may be below 0.
  void adjust_clock(SavedAgent& saved, const ChartSchema& chart) const {
    const double shift = world_.clock().now - arrivals_.clock.now;
    if (saved.clock.frozen_until > 0) saved.clock.frozen_until = larger(saved.clock.frozen_until + shift, 0.0);
    if (saved.clock.now != arrivals_.clock.now) return;
    const auto for_each_entry_time = [&](auto visit) {
      for (const SavedAgent::ActiveState& active : saved.active) {
        if (chart.states[active.state].has_entry_time) visit(saved.times[active.first_time]);
      }
    };
    bool can_shift = true;
    for_each_entry_time([&](const double& time) { can_shift = can_shift && time + shift >= 0; });
    if (!can_shift) return;
    for_each_entry_time([&](double& time) { time += shift; });
    for (KeptMessage& message : saved.kept) message.until = larger(message.until + shift, 0.0);
    saved.clock.now = world_.clock().now;
  }

  void fill(AgentId id, Arrivals::Agent& agent) {
    SavedAgent& saved = agent.saved;
    const Migration& migration = migrations_[agent.chart];
    const std::uint16_t crowd = crowds_[agent.chart];
    map_references(saved, migration.from, world_.payload_types, [&](AgentId other) { return translate(other); });
    adjust_clock(saved, migration.from);
    const OwnerFor* owner_for = find_owner_for(world_.roles, world_.agents, crowd);
    add_row(world_, id, owner_for != nullptr ? (*owner_for)(id) : AnyOwner{}, saved.clock);
    if (!saved.kept.empty()) world_.agents.crowds[crowd].make_room_for_kept();
    const std::uint32_t first = size_of(unset_);
    const bool needs_repair = migration.apply(saved, world_.agents.agent(id), unset_).needs_repair;
    repairs_.push_back({needs_repair, added_since(first, unset_)});
    if (agent.is_to_be_removed) ask_removal(world_, id);
    world_.note_change(id);
  }

  void post(Arrivals::Letter& arrival) {
    KeptMessage& kept = arrival.message;
    map_references(kept, world_.payload_types, [&](AgentId other) { return translate(other); });
    const AgentId to = arrival.to ? translate(arrival.to) : directory_.find(arrival.name);
    const std::uint32_t group = to ? missing : directory_.find_group(arrival.name);
    IncomingMessage message = kept.open();
    message.events = kept.events->with_label();
    Letter letter = world_.mail.make_letter(to ? to.number : group, !to, message);
    if (!to) letter.weight = std::max(directory_.groups()[group].size(), 1U);
    world_.mail.post(letter, arrival.wait);
  }

  void start(std::size_t index) {
    const AgentId id = ids_[index];
    const MutedTracers muted{world_.observers(), !world_.traced.contains(id)};
    if (!world_.observers().empty()) {
      const Agent agent = world_.agents.agent(id);
      world_.interpreter.select(agent);
      world_.observers().notify(
          {.type = Record::Type::spawn, .tick = world_.clock().tick, .agent = id, .name = agent.program->name}, false);
    }
    if (const Repair& repair = repairs_[index]; repair.is_needed)
      repair_agent(world_, id, split_agent_name(arrivals_.agents[index].name), repair.unset.of(unset_));
    const AgentLocation& location = *directory_.locate(id);
    if (StateBuckets* buckets = world_.batches.buckets(location.crowd)) buckets->stepped(location.row, location.status);
  }

  WorldRuntime& world_;
  AgentDirectory& directory_ = world_.agents.directory;
  Arrivals& arrivals_;
  // By chart.
  std::vector<std::uint16_t> crowds_;
  std::vector<Migration> migrations_;
  // By agent.
  std::vector<AgentId> ids_;
  std::vector<Repair> repairs_;
  std::vector<Slot> unset_;  // the variables that have no value yet
};

}  // namespace
}  // namespace detail

Result<std::vector<AgentId>> World::insert(const Save& save, const std::vector<Role>& roles) {
  detail::WorldRuntime& world = *runtime_;
  world.require_idle();
  const detail::ExactFloats exact;
  detail::Diagnostics errors;
  std::optional<detail::Arrivals> arrivals = read_arrivals(world, save, roles, errors);
  if (!arrivals) return Result<std::vector<AgentId>>{errors.sorted()};
  std::vector<AgentId> ids;
  world.record({{}, detail::command::Insert{&save}}, [&] {
    world.run_step([&] { ids = detail::Inserter{world, *arrivals}.insert(roles); });
  });
  return Result<std::vector<AgentId>>{std::move(ids), errors.sorted()};
}

}  // namespace stance
