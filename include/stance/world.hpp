// Many agents, their mail and a clock.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "stance/draft.hpp"
#include "stance/message.hpp"
#include "stance/record.hpp"
#include "stance/result.hpp"

namespace stance {

namespace detail {
class Simulation;
}

struct WorldOptions {
  double rate = 60;  ///< Ticks per second; finite and above 0.
  std::uint64_t seed = 0;
  std::size_t max_letters = 16'000'000;                ///< Past this many undelivered letters the world halts.
  std::size_t max_agents = 16'000'000;                 ///< `load` refuses a larger cast.
  std::size_t max_agent_bytes = std::size_t{1} << 31;  ///< `load` refuses a cast whose data needs more.
  Reporter report{};
};

/// A row of the inputs table without its time, as text.
struct Input {
  std::string_view agent{};   ///< An agent, a group, or empty for all.
  std::string_view event{};   ///< Such as "Down+Attack".
  std::string_view value{};   ///< An expression.
  std::string_view action{};  ///< As in `do`.
};

struct Variable {
  std::string_view name;
  Value value;
};

struct MailCounts {
  std::uint64_t pending = 0;  ///< A letter to a group counts once per member.
  std::uint64_t delivered = 0;
  std::uint64_t undeliverable = 0;  ///< To none, or to a removed, finished or stopped agent.
};

/// The register of agents and their post office. Use it from one thread at a time.
class World {
 public:
  explicit World(WorldOptions options = {});
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// Compiles a draft's charts, spawns its agents and runs its inputs and mail for the present tick. A refused draft
  /// changes nothing. Add observers first, to see the agents start.
  Result<> load(const Draft& draft);

  /// Runs one tick: inputs, every agent, then mail. Does nothing once the world has halted.
  void step();

  /// Runs a row of the inputs table now and delivers what it sends, without moving the clock. For consoles: it
  /// compiles its text on every call.
  Result<> input(const Input& input);

  std::int64_t tick() const;
  double rate() const;
  /// Whether `max_letters` was passed.
  bool halted() const;
  MailCounts mail() const;

  /// The members of a group, in the order of spawning.
  std::vector<AgentId> agents(std::string_view group = "all") const;
  /// None if no agent has this name.
  AgentId find(std::string_view name) const;
  /// Such as "bob" or "mob#3"; "none" for none, and "#7" for an agent that has no name.
  std::string name(AgentId agent) const;
  Status status(AgentId agent) const;
  /// The paths of the active innermost states, in chart order. The views last as long as the world.
  std::vector<std::string_view> states(AgentId agent) const;
  /// In the order of declaration.
  std::vector<Variable> variables(AgentId agent) const;

  /// Adds an observer of every record. Observers run in the order they were added.
  ObserverId observe(Observer observer);
  /// Removes an observer; safe from inside one.
  void forget(ObserverId observer);

 private:
  std::unique_ptr<detail::Simulation> simulation_;
};

}  // namespace stance
