#include "persist/snapshot.hpp"

#include <algorithm>

#include "stance/save.hpp"
#include "world/loading.hpp"

namespace stance {
namespace detail {
namespace {

// The game may hold a version of a chart that is newer than the snapshot. An agent spawned from it must still join the
// crowd of the older version.
void keep_newer_charts(const decltype(AgentStore::crowd_numbers)& newer, AgentStore& agents) {
  if (&*newer == &*agents.crowd_numbers) return;
  for (const auto& [address, entry] : *newer) {
    const std::shared_ptr<const Program> program = entry.program.lock();
    const Crowd* older = agents.crowd(entry.number);
    if (program == nullptr || older == nullptr || agents.crowd_of(*program) != missing) continue;
    if (same_name(older->program().name, program->name) && have_same_owner(older->program(), *program)) {
      agents.crowd_numbers.edit()[address] = entry;
    }
  }
}

}  // namespace

std::size_t bytes_of(const WorldSnapshot& snapshot) {
  std::size_t bytes = sizeof snapshot + snapshot.agents.directory.bytes() + snapshot.mail.bytes();
  for (const Crowd& crowd : snapshot.agents.crowds) bytes += crowd.bytes();
  for (const auto& buckets : snapshot.buckets) bytes += buckets ? buckets->layout.bytes() + buckets->alarms.bytes() : 0;
  return bytes;
}

void take_snapshot(const WorldRuntime& world, WorldSnapshot& snapshot) {
  world.require_idle();
  static_cast<WorldState&>(snapshot) = world;
  snapshot.clock = world.clock();
  world.batches.capture(snapshot.buckets);
  world.mail.capture(snapshot.mail);
}

void restore_snapshot(WorldRuntime& world, const WorldSnapshot& snapshot, const std::vector<Role>& roles) {
  world.run_step([&] {
    AgentStore& agents = world.agents;
    const auto have_same_chart = [](const Crowd& a, const Crowd& b) { return &a.program() == &b.program(); };
    if (agents.crowds.size() > snapshot.agents.crowds.size() ||
        !std::equal(agents.crowds.begin(), agents.crowds.end(), snapshot.agents.crowds.begin(), have_same_chart)) {
      world.batches.forget();
      world.interpreter.forget_code();
    }
    const auto newer = agents.crowd_numbers;
    static_cast<WorldState&>(world) = snapshot;
    keep_newer_charts(newer, agents);
    world.interpreter.context.clock = snapshot.clock;
    world.batches.restore(snapshot.buckets);
    world.mail.restore(snapshot.mail);
    world.store_view.reset();
    if (roles.empty()) return;
    agents.in_order.for_each([&](AgentId id) {
      const AgentLocation location = *agents.directory.locate(id);
      Crowd& crowd = agents.crowds[location.crowd];
      if (const OwnerFor* owner_for = find_owner_for(roles, agents, location.crowd))
        crowd.set_owner(location.row, (*owner_for)(id));
      return true;
    });
    keep_roles(world, roles);
  });
}

}  // namespace detail

Snapshot::Snapshot() noexcept = default;
Snapshot::Snapshot(const Snapshot& other)
    : data_(other ? std::make_unique<detail::WorldSnapshot>(*other.data_) : nullptr) {}
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot& Snapshot::operator=(const Snapshot& other) { return *this = Snapshot{other}; }
Snapshot& Snapshot::operator=(Snapshot&& other) noexcept = default;
Snapshot::~Snapshot() = default;

std::int64_t Snapshot::tick() const { return data_ ? data_->clock.tick : 0; }

std::size_t Snapshot::size() const { return data_ ? bytes_of(*data_) : 0; }

void World::snapshot(Snapshot& into) const {
  if (!into) into.data_ = std::make_unique<detail::WorldSnapshot>();
  take_snapshot(*runtime_, *into.data_);
}

void World::restore(const Snapshot& snapshot, const std::vector<Role>& roles) {
  detail::require(snapshot.data_ != nullptr, "an empty Snapshot cannot be restored");
  runtime_->record({{}, detail::command::Restore{}}, [&] { restore_snapshot(*runtime_, *snapshot.data_, roles); });
}

}  // namespace stance
