// How the game adds, removes, groups and steers a world's agents.
#include <algorithm>
#include <utility>

#include "runtime/lookup.hpp"
#include "world/world_runtime.hpp"

namespace stance::detail {
namespace {

// Keeps the list in the order of the variables.
void give_start(std::vector<StartOverride>& starts, const Assignment& assignment) {
  auto place = std::partition_point(starts.begin(), starts.end(),
                                    [&](const StartOverride& start) { return start.variable < assignment.variable; });
  if (place == starts.end() || place->variable != assignment.variable)
    place = starts.insert(place, {assignment.variable});
  place->given = assignment.word;
}

}  // namespace

std::string WorldRuntime::spawn_fault(const Program& program, std::string_view name) const {
  if (tally_.halted) return "the world has halted";
  if (roster_.is_taken(name) || same_name(name, "all")) return "the name " + quoted(name) + " is taken";
  if (roster_.group(Roster::everyone).size() >= options_.max_agents) {
    return "the limit is " + with_commas(options_.max_agents) + " agents (max_agents)";
  }
  if (roster_.ids_left() == 0) return "this world has given out all of its four billion ids";
  if (crowds_.size() == limits::running_charts && crowd_of(program) == missing) {
    return "the limit is " + with_commas(limits::running_charts) + " charts in one world";
  }
  return {};
}

AgentId WorldRuntime::spawn(const std::shared_ptr<const Program>& chart, void* owner, std::string_view name,
                            const SpawnOptions& options) {
  const Crowd* known = crowd(crowd_of(*chart));
  const std::shared_ptr<const Program>& program = known != nullptr ? known->shared_program() : chart;
  if (const std::string fault = spawn_fault(*program, name); !fault.empty()) {
    report(diagnose(Severity::error, {}, {},
                    "cannot spawn an agent of the chart " + quoted(program->name) + ": " + fault));
    return {};
  }
  Errand errand{.kind = Errand::Kind::start, .owner = owner};
  if (!options.entry.empty()) {
    errand.state = find_state(*program, options.entry, 0, *this);
    if (errand.state == missing) return {};
  }
  for (const Variable& start : options.starts) {
    const std::optional<Assignment> assignment = find_assignment(*program, start.name, start.value, *this);
    if (!assignment) return {};
    give_start(errand.starts, *assignment);
  }
  const AgentId id = errand.agent = roster_.enrol(1);
  roster_.address(id)->crowd = crowd_for(chart);
  if (!name.empty()) roster_.name_agent(id, name);
  request(std::move(errand));
  return id;
}

bool WorldRuntime::remove(AgentId id) {
  if (roster_.address(id) == nullptr) return false;
  request({.kind = Errand::Kind::remove, .agent = id});
  return true;
}

bool WorldRuntime::go(AgentId id, const Name& state) {
  const Address* address = roster_.address(id);
  if (address == nullptr || address->status == Status::finished || address->status == Status::stopped) return false;
  const StateIndex target = find_state(crowds_[address->crowd]->program(), state, 0, *this);
  if (target != missing) request({.kind = Errand::Kind::go, .agent = id, .state = target});
  return target != missing;
}

bool WorldRuntime::set(AgentId id, const Name& variable, const Value& value) {
  const Address* address = roster_.address(id);
  if (address == nullptr) return false;

  const std::optional<Assignment> assignment =
      find_assignment(crowds_[address->crowd]->program(), variable, value, *this);
  if (!assignment) return false;
  if (address->row != missing) {
    write(id, assignment->variable, assignment->word);
    return true;
  }
  // It waits to be spawned, so this becomes its start.
  const auto errand = std::find_if(errands_.rbegin(), errands_.rend(), [&](const Errand& candidate) {
    return candidate.agent == id && candidate.kind == Errand::Kind::start;
  });
  if (errand == errands_.rend()) return false;
  give_start(errand->starts, *assignment);
  return true;
}

void WorldRuntime::write(AgentId id, Slot variable, Word word) {
  const Address& address = *roster_.address(id);
  agent(id).set_variable(variable, word);
  if (Shelves* shelves = batcher_.shelves(address.crowd)) shelves->written(address.row, variable);
}

bool WorldRuntime::join(AgentId id, std::string_view group) {
  if (roster_.address(id) == nullptr || group.empty() || same_name(group, "all") || roster_.find(group)) return false;
  Group& members = roster_.group(roster_.group_number(group));
  if (!members.contains(id)) members.add(id, 1);
  return true;
}

bool WorldRuntime::leave(AgentId id, std::string_view group) {
  const std::uint32_t number = roster_.find_group(group);
  return number != missing && number != Roster::everyone && roster_.group(number).remove(id);
}

void WorldRuntime::request(Errand errand) {
  errands_.push_back(std::move(errand));
  if (busy_) return;
  const Running busy = occupy();
  finish();
}

void WorldRuntime::lodge(AgentId id, void* owner) {
  Address& address = *roster_.address(id);
  address.row = crowds_[address.crowd]->add(id, owner);
  if (crowds_[address.crowd]->program().has_owner) owned_.add(id, 1);
  if (Shelves* shelves = batcher_.shelves(address.crowd)) shelves->added(address.row);
}

void WorldRuntime::start(AgentId id, std::int32_t index, std::span<const StartOverride> starts, const Code& code,
                         StateIndex entry) {
  roster_.address(id)->status = Status::running;
  with_running(id, [&] {
    stepper_.prepare(stream_start(options_.seed, id.number - 1), index, starts, code);
    stepper_.start(entry);
  });
}

void WorldRuntime::run_errand(const Errand& errand) {
  const Address* address = roster_.address(errand.agent);
  if (address == nullptr) return;
  Crowd& crowd = *crowds_[address->crowd];
  if (errand.kind == Errand::Kind::start) {
    lodge(errand.agent, errand.owner);
    start(errand.agent, 1, errand.starts, crowd.program().code, errand.state);
  } else if (errand.kind == Errand::Kind::remove) {
    roster_.address(crowd.remove(address->row))->row = address->row;
    if (Shelves* shelves = batcher_.shelves(address->crowd)) shelves->removed(address->row);
    owned_.remove(errand.agent);
    roster_.strike(errand.agent);
  } else {
    with_running(errand.agent, [&] {
      stepper_.turn().requests.push_back({Way::go, errand.state});
      stepper_.settle();
    });
  }
}

}  // namespace stance::detail
