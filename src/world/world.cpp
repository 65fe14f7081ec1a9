// The calls of a World. Each call that changes the world becomes a command, so that it can be recorded and replayed.
#include "stance/world.hpp"

#include "ir/compiled_code.hpp"
#include "runtime/lookup.hpp"
#include "runtime/values.hpp"
#include "world/loading.hpp"
#include "world/population.hpp"

namespace stance {
namespace command = detail::command;

World::World(WorldOptions options) : runtime_(std::make_unique<detail::WorldRuntime>(std::move(options))) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<> World::load(const Draft& draft, const std::vector<Role>& roles) { return load_draft(*runtime_, draft, roles); }
void World::step() { runtime_->submit({{}, command::Step{}}); }
void World::deliver() { runtime_->submit({{}, command::Deliver{}}); }
bool World::remove(AgentId agent, Exits exits) { return runtime_->submit({agent, command::Remove{exits}}); }
bool World::join(AgentId agent, std::string_view group) { return runtime_->submit({agent, command::Join{group}}); }
bool World::leave(AgentId agent, std::string_view group) { return runtime_->submit({agent, command::Leave{group}}); }
bool World::go(AgentId agent, const Name& state) { return runtime_->submit({agent, command::Go{&state}}); }

bool World::write(AgentId agent, const Name& variable, const Value& value) {
  return runtime_->submit({agent, command::Set{&variable, &value}});
}

bool World::write(const Name& variable, const Value& value) {
  return runtime_->submit({{}, command::SetShared{&variable, &value}});
}

AgentId World::spawn(std::string_view row, const SpawnOptions& options) {
  AgentId id;
  runtime_->submit({{}, command::SpawnRow{row, &options, &id}});
  return id;
}

AgentId World::remote(std::string_view name) {
  AgentId id;
  runtime_->submit({{}, command::Remote{name, &id}});
  return id;
}

void World::send(const Recipient& to, const EventSet& events, const SendOptions& options) {
  runtime_->submit({options.from, command::Send{&to, events, &options}});
}

void World::cancel(const EventSet& events, AgentId from) {
  runtime_->submit({from, command::Cancel{detail::set_key(events), events}});
}

bool World::freeze(const Recipient& agents, Seconds time) {
  return runtime_->submit({agents.id, command::ChangeClock::freeze(time.count, agents.name)});
}

bool World::set_timescale(const Recipient& agents, double scale) {
  return runtime_->submit({agents.id, command::ChangeClock::set_timescale(scale, agents.name)});
}

bool World::frozen(AgentId agent) const {
  const detail::Agent view = runtime_->agents.agent(agent);
  return view.program != nullptr && view.clock->misses_next_tick(runtime_->clock());
}

Result<> World::input(const Input& input) {
  Result<> result;
  runtime_->submit({{}, command::RunInput{&input, &result}});
  return result;
}

AgentId World::add(const std::shared_ptr<const detail::Program>& program, const detail::AnyOwner& owner,
                   std::string_view name, const SpawnOptions& options) {
  detail::require(program != nullptr, "an agent cannot be spawned from a chart that was moved from");
  const command::SpawnArguments arguments{program, owner, name, options};
  AgentId id;
  runtime_->submit({{}, command::Spawn{&arguments, &id}});
  return id;
}

void World::add(const std::shared_ptr<const detail::Program>& program) {
  detail::require(program != nullptr, "a World cannot take a chart that was moved from");
  if (const std::string error = chart_error(*runtime_, *program); !error.empty())
    return report_in(*program, error, *runtime_);
  crowd_for(*runtime_, program);
}

void* World::find_owner(AgentId agent, detail::TypeId type) const {
  const detail::Agent view = runtime_->agents.agent(agent);
  return view.program != nullptr && view.program->source->bindings.owner_type == type ? view.owner : nullptr;
}

std::int64_t World::tick() const { return runtime_->clock().tick; }
double World::rate() const { return runtime_->clock().rate; }
std::uint64_t World::seed() const { return runtime_->seed; }
bool World::halted() const { return runtime_->stats.halted; }
AgentId World::find(std::string_view name) const { return runtime_->agents.directory.find(name); }
std::string World::name(AgentId agent) const { return runtime_->name_of(agent); }

bool World::is_compiled(std::string_view chart) const {
  const detail::Crowd* crowd = runtime_->agents.crowd(runtime_->agents.find_crowd(chart, 0));
  return crowd != nullptr && detail::is_compiled(crowd->program());
}

MailCounts World::mail() const {
  return {runtime_->mail.pending(), runtime_->stats.delivered, runtime_->stats.undeliverable};
}

std::vector<AgentId> World::agents(std::string_view group) const {
  std::vector<AgentId> ids;
  const std::uint32_t number = runtime_->agents.directory.find_group(group);
  if (number == detail::missing) return ids;
  const detail::Group& members = runtime_->agents.directory.groups()[number];
  ids.reserve(members.size());
  members.for_each([&](AgentId id) {
    ids.push_back(id);
    return true;
  });
  return ids;
}

Status World::status(AgentId agent) const {
  const detail::AgentLocation* location = runtime_->agents.directory.locate(agent);
  return location == nullptr ? Status::absent : location->status;
}

std::vector<std::string_view> World::states(AgentId agent) const {
  const detail::Agent view = runtime_->agents.agent(agent);
  return view.program == nullptr ? std::vector<std::string_view>{} : innermost_paths(view);
}

std::string_view World::current(AgentId agent) const {
  const detail::Agent view = runtime_->agents.agent(agent);
  return view.program == nullptr ? std::string_view{} : current_path(view, 0);
}

bool World::in(AgentId agent, const Name& state) const {
  const detail::Agent view = runtime_->agents.agent(agent);
  return view.program != nullptr && is_in(view, state, 0, *runtime_);
}

std::optional<Value> World::read(AgentId agent, const Name& variable, detail::OptionAs option_as) const {
  const detail::Agent view = runtime_->agents.agent(agent);
  return view.program == nullptr ? std::nullopt : read_named(view, variable, option_as, *runtime_);
}

std::vector<Variable> World::variables(AgentId agent) const {
  std::vector<Variable> values;
  const detail::Agent view = runtime_->agents.agent(agent);
  if (view.program == nullptr) return values;
  values.reserve(view.program->variables().size());
  for (const detail::SlotInfo& variable : view.program->variables()) {
    values.push_back(
        {variable.name, detail::to_value(variable.type, view.get(variable), *view.program, view.program->code)});
  }
  return values;
}

std::optional<Value> World::read(const Name& variable, detail::OptionAs option_as) const {
  const std::uint32_t index = runtime_->shared.find(variable);
  return index == detail::missing ? std::nullopt : std::optional{runtime_->shared.get(index, option_as)};
}

std::vector<Variable> World::variables() const {
  const detail::SharedVariables& shared = runtime_->shared;
  std::vector<Variable> values(shared.size());
  for (std::uint32_t index = 0; index < shared.size(); ++index)
    values[index] = {shared.info(index).name, shared.get(index)};
  return values;
}

ObserverId World::observe(Observer observer) { return runtime_->observers().add(std::move(observer)); }
ObserverId World::on_change(Observer observer) {
  return runtime_->observers().add(std::move(observer), Record::Type::change);
}
ObserverId World::on_spawn(Observer observer) {
  return runtime_->observers().add(std::move(observer), Record::Type::spawn);
}
ObserverId World::on_remove(Observer observer) {
  return runtime_->observers().add(std::move(observer), Record::Type::remove);
}
void World::forget(ObserverId observer) { runtime_->observers().remove(observer); }

detail::WorldRuntime& detail::runtime_of(World& world) { return *world.runtime_; }

}  // namespace stance
