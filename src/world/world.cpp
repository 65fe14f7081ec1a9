#include "stance/world.hpp"

#include <utility>

#include "runtime/lookup.hpp"
#include "runtime/values.hpp"
#include "world/world_runtime.hpp"

namespace stance {

using detail::Deed;
using detail::Testimony;

World::World(WorldOptions options) : runtime_(std::make_unique<detail::WorldRuntime>(std::move(options))) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<> World::load(const Draft& draft, const std::vector<Role>& roles) { return runtime_->load(draft, roles); }

void World::step() {
  const Testimony testimony{runtime_->witness(), Deed::Kind::step};
  runtime_->step();
}

Result<> World::input(const Input& input) {
  const Testimony testimony{runtime_->witness(), [&] { return Deed{.kind = Deed::Kind::input, .input = input}; }};
  return runtime_->input(input);
}

AgentId World::add(const std::shared_ptr<const detail::Program>& program, void* owner, std::string_view name,
                   const SpawnOptions& options) {
  detail::require(program != nullptr, "an agent cannot be spawned from a chart that was moved from");
  const auto deed = [&] {
    return Deed{.kind = Deed::Kind::spawn, .name = name, .program = program.get(), .owner = owner, .start = &options};
  };
  const Testimony testimony{runtime_->witness(), deed};
  return runtime_->spawn(program, owner, name, options);
}

bool World::remove(AgentId agent) {
  const Testimony testimony{runtime_->witness(), [&] { return Deed{Deed::Kind::remove, agent}; }};
  return runtime_->remove(agent);
}

bool World::join(AgentId agent, std::string_view group) {
  const Testimony testimony{runtime_->witness(), [&] { return Deed{Deed::Kind::join, agent, group}; }};
  return runtime_->join(agent, group);
}

bool World::leave(AgentId agent, std::string_view group) {
  const Testimony testimony{runtime_->witness(), [&] { return Deed{Deed::Kind::leave, agent, group}; }};
  return runtime_->leave(agent, group);
}

bool World::go(AgentId agent, const Name& state) {
  const Testimony testimony{runtime_->witness(), [&] { return Deed{Deed::Kind::go, agent, state}; }};
  return runtime_->go(agent, state);
}

void World::send(const Recipient& to, const EventSet& events, const SendOptions& options) {
  const Testimony testimony{runtime_->witness(), [&] {
                              return Deed{Deed::Kind::send, to.id, to.name, events, options};
                            }};
  runtime_->post(to, events, options);
}

void World::cancel(const EventSet& events, AgentId from) {
  const auto deed = [&] { return Deed{.kind = Deed::Kind::cancel, .events = events, .mail = {.from = from}}; };
  const Testimony testimony{runtime_->witness(), deed};
  runtime_->cancel(from, detail::set_key(events));
}

void World::deliver() {
  const Testimony testimony{runtime_->witness(), Deed::Kind::deliver};
  runtime_->deliver();
}

std::int64_t World::tick() const { return runtime_->clock().tick; }
double World::rate() const { return runtime_->clock().rate; }
std::uint64_t World::seed() const { return runtime_->options().seed; }
bool World::halted() const { return runtime_->tally().halted; }
MailCounts World::mail() const { return runtime_->mail(); }

std::vector<AgentId> World::agents(std::string_view group) const {
  std::vector<AgentId> ids;
  const std::uint32_t number = runtime_->roster().find_group(group);
  if (number == detail::missing) return ids;
  const detail::Group& members = runtime_->roster().group(number);
  ids.reserve(members.size());
  members.for_each([&](AgentId id) {
    ids.push_back(id);
    return true;
  });
  return ids;
}

AgentId World::find(std::string_view name) const { return runtime_->roster().find(name); }

std::string World::name(AgentId agent) const {
  std::string name;
  runtime_->roster().append_name(agent, name);
  return name;
}

Status World::status(AgentId agent) const {
  const detail::Address* address = runtime_->roster().address(agent);
  return address == nullptr ? Status::absent : address->status;
}

std::vector<std::string_view> World::states(AgentId agent) const {
  const detail::Agent view = runtime_->agent(agent);
  return view.program == nullptr ? std::vector<std::string_view>{} : innermost_paths(view);
}

std::string_view World::current(AgentId agent) const {
  const detail::Agent view = runtime_->agent(agent);
  return view.program == nullptr ? std::string_view{} : current_path(view, 0);
}

bool World::in(AgentId agent, const Name& state) const {
  const detail::Agent view = runtime_->agent(agent);
  return view.program != nullptr && is_in(view, state, 0, *runtime_);
}

std::optional<Value> World::read(AgentId agent, const Name& variable, detail::OptionAs option_as) const {
  const detail::Agent view = runtime_->agent(agent);
  return view.program == nullptr ? std::nullopt : read_named(view, variable, option_as);
}

bool World::write(AgentId agent, const Name& variable, const Value& value) {
  const auto deed = [&] { return Deed{.kind = Deed::Kind::set, .agent = agent, .name = variable, .value = value}; };
  const Testimony testimony{runtime_->witness(), deed};
  return runtime_->set(agent, variable, value);
}

std::vector<Variable> World::variables(AgentId agent) const {
  std::vector<Variable> values;
  const detail::Agent view = runtime_->agent(agent);
  if (view.program == nullptr) return values;
  values.reserve(view.program->variables.size());
  for (const detail::VariableInfo& variable : view.program->variables) {
    const detail::Word word = view.variable(detail::size_of(values));
    values.push_back({variable.name, detail::to_value(variable.type, word, *view.program, view.program->code)});
  }
  return values;
}

Columns World::columns(std::string_view chart) { return {*runtime_, runtime_->find_crowd(chart)}; }
Columns World::columns(const Chart<>& chart) { return {*runtime_, runtime_->crowd_for(chart.program_)}; }

ObserverId World::observe(Observer observer) { return runtime_->observers().add(std::move(observer), true); }
ObserverId World::on_change(Observer observer) { return runtime_->observers().add(std::move(observer), false); }
void World::forget(ObserverId observer) { runtime_->observers().remove(observer); }

detail::WorldRuntime& detail::runtime_of(World& world) { return *world.runtime_; }

}  // namespace stance
