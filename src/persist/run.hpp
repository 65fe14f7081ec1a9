// A world or a machine, as recordings, replays and sync tests see it.
#pragma once

#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "persist/hasher.hpp"
#include "runtime/machine_runtime.hpp"
#include "world/world_runtime.hpp"

namespace stance::detail {

class Run {
 public:
  virtual ~Run() = default;

  virtual Host& host() = 0;
  virtual const Clock& clock() = 0;
  virtual PayloadTypes& payload_types() = 0;
  virtual std::uint64_t hash() = 0;
  virtual Result<Save> save() = 0;
  /// The hash of each part of the state that belongs to no agent, with a phrase in parentheses that names the part.
  virtual std::vector<std::pair<std::string_view, std::uint64_t>> hash_parts() = 0;

  /// Its program is null if there is no such agent.
  virtual Agent agent(AgentId id) = 0;
  /// Visits the agents in the order of their ids.
  virtual void for_each_agent(const std::function<void(const Agent&)>& visit) = 0;
};

class WorldRun : public Run {
 public:
  explicit WorldRun(WorldRuntime& world) : world_(world) {}

  Host& host() override { return world_; }
  const Clock& clock() override { return world_.clock(); }
  PayloadTypes& payload_types() override { return world_.payload_types; }
  Agent agent(AgentId id) override { return world_.agents.agent(id); }
  // These are in world_hash.cpp and write_world.cpp.
  std::uint64_t hash() override;
  Result<Save> save() override;
  std::vector<std::pair<std::string_view, std::uint64_t>> hash_parts() override;

  void for_each_agent(const std::function<void(const Agent&)>& visit) override {
    world_.agents.directory.everyone().for_each([&](AgentId id) {
      visit(world_.agents.agent(id));
      return true;
    });
  }

 private:
  WorldRuntime& world_;
};

/// The machine must have been started.
class MachineRun : public Run {
 public:
  MachineRun(MachineRuntime& machine, void* its_owner, Codecs codecs)
      : owner(its_owner), machine_(machine), payload_types_(codecs) {}
  MachineRun(MachineRuntime& machine, void* its_owner)
      : MachineRun(machine, its_owner, machine.state.options().payloads) {}

  /// The address of the machine's Owner, which may change between calls.
  void* owner;

  Host& host() override { return machine_; }
  const Clock& clock() override { return machine_.context().clock; }
  PayloadTypes& payload_types() override { return payload_types_; }
  Agent agent(AgentId id) override { return id == machine_.state.id() ? machine_.state.agent(owner) : Agent{}; }
  void for_each_agent(const std::function<void(const Agent&)>& visit) override { visit(machine_.state.agent(owner)); }
  // These are in machine_persistence.cpp.
  std::uint64_t hash() override;
  Result<Save> save() override;
  std::vector<std::pair<std::string_view, std::uint64_t>> hash_parts() override;

 private:
  Hasher hash_clock();
  std::uint64_t hash_mail(Hasher hasher);

  MachineRuntime& machine_;
  PayloadTypes payload_types_;
};

}  // namespace stance::detail
