#include "stance/world.hpp"

#include <utility>

#include "step/values.hpp"
#include "world/simulation.hpp"

namespace stance {

World::World(WorldOptions options) : simulation_(std::make_unique<detail::Simulation>(std::move(options))) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<> World::load(const Draft& draft) { return simulation_->load(draft.tables()); }
void World::step() { simulation_->step(); }
Result<> World::input(const Input& input) { return simulation_->input(input); }

std::int64_t World::tick() const { return simulation_->clock().tick; }
double World::rate() const { return simulation_->clock().rate; }
bool World::halted() const { return simulation_->halted(); }
MailCounts World::mail() const { return simulation_->mail(); }

std::vector<AgentId> World::agents(std::string_view group) const {
  std::vector<AgentId> ids;
  if (const detail::Group* members = simulation_->roster().find_group(group)) {
    ids.reserve(members->size());
    members->for_each([&](AgentId id) {
      ids.push_back(id);
      return true;
    });
  }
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
  std::vector<std::string_view> paths;
  const detail::Agent view = simulation_->agent(agent);
  if (view.program == nullptr) return paths;
  view.for_each_leaf(0, [&](detail::StateIndex leaf) { paths.emplace_back(view.node(leaf).path); });
  return paths;
}

std::vector<Variable> World::variables(AgentId agent) const {
  std::vector<Variable> values;
  const detail::Agent view = simulation_->agent(agent);
  if (view.program == nullptr) return values;
  values.reserve(view.program->variables.size());
  for (const detail::VariableInfo& variable : view.program->variables) {
    const detail::Word word = view[detail::size_of(values)];
    values.push_back({variable.name, detail::to_value(variable.type, word, *view.program, view.program->code)});
  }
  return values;
}

ObserverId World::observe(Observer observer) { return simulation_->observers().add(std::move(observer)); }
void World::forget(ObserverId observer) { simulation_->observers().remove(observer); }

}  // namespace stance
