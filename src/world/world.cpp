#include "stance/world.hpp"

#include <utility>

#include "step/lookup.hpp"
#include "step/values.hpp"
#include "world/simulation.hpp"

namespace stance {

using detail::Deed;
using detail::Testimony;

World::World(WorldOptions options) : simulation_(std::make_unique<detail::Simulation>(std::move(options))) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<> World::load(const Draft& draft, const std::vector<Role>& roles) { return simulation_->load(draft, roles); }

void World::step() {
  const Testimony testimony{simulation_->witness(), Deed::Kind::step};
  simulation_->step();
}

Result<> World::input(const Input& input) {
  const Testimony testimony{simulation_->witness(), [&] { return Deed{.kind = Deed::Kind::input, .input = input}; }};
  return simulation_->input(input);
}

AgentId World::add(const std::shared_ptr<const detail::Program>& program, void* owner, std::string_view name,
                   const SpawnOptions& options) {
  detail::require(program != nullptr, "an agent cannot be spawned from a chart that was moved from");
  const auto deed = [&] {
    return Deed{.kind = Deed::Kind::spawn, .name = name, .program = program.get(), .owner = owner, .start = &options};
  };
  const Testimony testimony{simulation_->witness(), deed};
  return simulation_->spawn(program, owner, name, options);
}

bool World::remove(AgentId agent) {
  const Testimony testimony{simulation_->witness(), [&] { return Deed{Deed::Kind::remove, agent}; }};
  return simulation_->remove(agent);
}

bool World::join(AgentId agent, std::string_view group) {
  const Testimony testimony{simulation_->witness(), [&] { return Deed{Deed::Kind::join, agent, group}; }};
  return simulation_->join(agent, group);
}

bool World::leave(AgentId agent, std::string_view group) {
  const Testimony testimony{simulation_->witness(), [&] { return Deed{Deed::Kind::leave, agent, group}; }};
  return simulation_->leave(agent, group);
}

bool World::go(AgentId agent, const Name& state) {
  const Testimony testimony{simulation_->witness(), [&] { return Deed{Deed::Kind::go, agent, state}; }};
  return simulation_->go(agent, state);
}

void World::send(const Recipient& to, const EventSet& events, const SendOptions& options) {
  const Testimony testimony{simulation_->witness(), [&] {
                              return Deed{Deed::Kind::send, to.id, to.name, events, options};
                            }};
  simulation_->post(to, events, options);
}

void World::cancel(const EventSet& events, AgentId from) {
  const auto deed = [&] { return Deed{.kind = Deed::Kind::cancel, .events = events, .mail = {.from = from}}; };
  const Testimony testimony{simulation_->witness(), deed};
  simulation_->cancel(from, detail::set_key(events));
}

void World::deliver() {
  const Testimony testimony{simulation_->witness(), Deed::Kind::deliver};
  simulation_->deliver();
}

std::int64_t World::tick() const { return simulation_->clock().tick; }
double World::rate() const { return simulation_->clock().rate; }
std::uint64_t World::seed() const { return simulation_->options().seed; }
bool World::halted() const { return simulation_->tally().halted; }
MailCounts World::mail() const { return simulation_->mail(); }

std::vector<AgentId> World::agents(std::string_view group) const {
  std::vector<AgentId> ids;
  const std::uint32_t number = simulation_->roster().find_group(group);
  if (number == detail::missing) return ids;
  const detail::Group& members = simulation_->roster().group(number);
  ids.reserve(members.size());
  members.for_each([&](AgentId id) {
    ids.push_back(id);
    return true;
  });
  return ids;
}

AgentId World::find(std::string_view name) const { return simulation_->roster().find(name); }

std::string World::name(AgentId agent) const {
  std::string name;
  simulation_->roster().append_name(agent, name);
  return name;
}

Status World::status(AgentId agent) const {
  const detail::Address* address = simulation_->roster().address(agent);
  return address == nullptr ? Status::absent : address->status;
}

std::vector<std::string_view> World::states(AgentId agent) const {
  const detail::Agent view = simulation_->agent(agent);
  return view.program == nullptr ? std::vector<std::string_view>{} : innermost_paths(view);
}

std::string_view World::current(AgentId agent) const {
  const detail::Agent view = simulation_->agent(agent);
  return view.program == nullptr ? std::string_view{} : current_path(view, 0);
}

bool World::in(AgentId agent, const Name& state) const {
  const detail::Agent view = simulation_->agent(agent);
  return view.program != nullptr && is_in(view, state, 0, *simulation_);
}

std::optional<Value> World::read(AgentId agent, const Name& variable, detail::OptionAs option_as) const {
  const detail::Agent view = simulation_->agent(agent);
  return view.program == nullptr ? std::nullopt : read_named(view, variable, option_as);
}

bool World::write(AgentId agent, const Name& variable, const Value& value) {
  const auto deed = [&] { return Deed{.kind = Deed::Kind::set, .agent = agent, .name = variable, .value = value}; };
  const Testimony testimony{simulation_->witness(), deed};
  return simulation_->set(agent, variable, value);
}

std::vector<Variable> World::variables(AgentId agent) const {
  std::vector<Variable> values;
  const detail::Agent view = simulation_->agent(agent);
  if (view.program == nullptr) return values;
  values.reserve(view.program->variables.size());
  for (const detail::VariableInfo& variable : view.program->variables) {
    const detail::Word word = view.variable(detail::size_of(values));
    values.push_back({variable.name, detail::to_value(variable.type, word, *view.program, view.program->code)});
  }
  return values;
}

Columns World::columns(std::string_view chart) { return {*simulation_, simulation_->find_crowd(chart)}; }
Columns World::columns(const Chart<>& chart) { return {*simulation_, simulation_->crowd_for(chart.program_)}; }

ObserverId World::observe(Observer observer) { return simulation_->observers().add(std::move(observer), true); }
ObserverId World::on_change(Observer observer) { return simulation_->observers().add(std::move(observer), false); }
void World::forget(ObserverId observer) { simulation_->observers().remove(observer); }

detail::Simulation& detail::simulation_of(World& world) { return *world.simulation_; }

}  // namespace stance
