// Many agents, their mail and a clock.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "stance/chart.hpp"
#include "stance/codec.hpp"
#include "stance/columns.hpp"
#include "stance/draft.hpp"
#include "stance/message.hpp"
#include "stance/record.hpp"
#include "stance/result.hpp"
#include "stance/save.hpp"

namespace stance {

class Role;
class Tracer;
class World;

namespace detail {

WorldRuntime& runtime_of(World& world);

/// What a Role holds.
struct RoleData {
  std::shared_ptr<const Program> program;
  std::function<void*(AgentId)> owner_for{};
};

inline const RoleData& data_of(const Role& role);

}  // namespace detail

/// Lends a world the game's threads: it calls `task(0)` to `task(count - 1)`, on any threads and in any order, and
/// returns when all have returned. Tasks run no hook, call or observer.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>;

struct WorldOptions {
  double rate = 60;  ///< Ticks per second; finite and above 0.
  std::uint64_t seed = 0;
  std::size_t max_letters = 16'000'000;                ///< Past this many undelivered letters the world halts.
  std::size_t max_agents = 16'000'000;                 ///< No more are loaded or spawned.
  std::size_t max_agent_bytes = std::size_t{1} << 31;  ///< `load` refuses a cast whose data needs more.
  GamePointer game{};
  ParallelFor parallel_for{};  ///< Results are the same with and without it.
  Reporter report{};
  Codecs payloads{};  ///< The game's own types that saved mail may carry.
};

/// A row of the inputs table without its time, as text.
struct Input {
  std::string_view agent{};   ///< An agent, a group, or empty for all.
  std::string_view event{};   ///< Such as "Down+Attack".
  std::string_view value{};   ///< An expression.
  std::string_view action{};  ///< As in `do`.
};

/// Its name, and an option that is its value, are views: from a world, they last as long as the chart.
struct Variable {
  std::string_view name;
  Value value;
};

struct SpawnOptions {
  std::string_view entry{};        ///< The state to start in, if not the chart's own.
  std::vector<Variable> starts{};  ///< Values in place of those variables' `start`.
};

/// A chart built in C++, for `World::load` or `World::restore` to use in place of the sheet of the same name.
class Role {
 public:
  Role(const Chart<>& chart) : data_{chart.program_} {}

  /// `owner_for(AgentId)` gives each of the chart's agents its `Owner&`, before any hook runs. `World::name` knows
  /// the id by then.
  template <class Owner, class OwnerFor>
  Role(const Chart<Owner>& chart, OwnerFor owner_for)
      : data_{chart.program_, [owner_for](AgentId id) mutable -> void* {
                Owner& owner = owner_for(id);
                return std::addressof(owner);
              }} {}

 private:
  friend const detail::RoleData& detail::data_of(const Role& role);

  detail::RoleData data_;
};

inline const detail::RoleData& detail::data_of(const Role& role) { return role.data_; }

struct MailCounts {
  std::uint64_t pending = 0;  ///< A letter to a group counts once per member.
  std::uint64_t delivered = 0;
  std::uint64_t undeliverable = 0;  ///< To none, or to a removed, finished or stopped agent.
};

struct RecordingOptions {
  /// Keeps every change of every agent, so that a replay can name the agent and the variable that differ. Without it
  /// a tick takes ten bytes, and a replay names only the tick.
  bool agents = true;
};

/// The register of agents and their post office. Use it from one thread at a time.
///
/// Hooks, calls and observers may use their world, but not to load, step, deliver, take input, save, restore or reload.
/// From inside a step, `spawn`, `attach`, `remove` and `go` take effect at its end, in the order asked.
class World {
 public:
  explicit World(WorldOptions options = {});
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// Compiles a draft's charts, spawns its agents and runs its inputs and mail for the present tick. A refused draft
  /// changes nothing. Add observers first, to see the agents start. Without a role, a chart's calls only reach
  /// observers.
  Result<> load(const Draft& draft, const std::vector<Role>& roles = {});

  /// Adds an agent that is plain data, and starts it. A name must be free. On any fault it reports and gives none.
  AgentId spawn(const Chart<>& chart, std::string_view name = {}, const SpawnOptions& options = {}) {
    return add(chart.program_, nullptr, name, options);
  }
  /// As `spawn`, for an agent with an owner. The owner is borrowed, and must stay put until the agent is removed.
  template <class Owner>
  AgentId attach(const Chart<Owner>& chart, std::type_identity_t<Owner>& owner, std::string_view name = {},
                 const SpawnOptions& options = {}) {
    return add(chart.program_, std::addressof(owner), name, options);
  }
  /// Takes an agent out, running no hook; mail that it has sent still arrives. False for an id that is not here.
  bool remove(AgentId agent);

  /// False for an agent that is not here, or for "all" or an agent's name as the group. A group exists once joined.
  bool join(AgentId agent, std::string_view group);
  /// False if the agent is not a member, or for "all".
  bool leave(AgentId agent, std::string_view group);

  /// Posts mail. With no delay it arrives in the step under way or, between steps, before the next tick. Mail to
  /// a name that no agent or group has is undeliverable at once; among the first 20 undeliverable letters, it gets a
  /// warning.
  void send(const Recipient& to, const EventSet& events, const SendOptions& options = {});
  /// Withdraws a sender's undelivered mail whose events are exactly these; by default, the game's own.
  void cancel(const EventSet& events, AgentId from = {});
  /// Delivers the mail that was sent with no delay since the last step, without moving the clock.
  void deliver();

  /// Switches a running agent's state. An unknown name is reported, changes nothing and gives false.
  bool go(AgentId agent, const Name& state);

  /// Runs one tick: inputs, every agent, then mail. Does nothing once the world has halted.
  void step();

  /// Runs a row of the inputs table now and delivers what it sends, without moving the clock. For consoles: it
  /// compiles its text on every call.
  Result<> input(const Input& input);

  /// Copies the whole state, into the memory that `into` has already.
  void snapshot(Snapshot& into) const;
  /// Goes back, or forward, to a snapshot of any world, running no hook. Each owner must be where it was then, unless
  /// a role gives it anew.
  void restore(const Snapshot& snapshot, const std::vector<Role>& roles = {});
  /// Of the whole state, bound variables included; locals and payloads count only through their Codec. It is the same
  /// on every platform and for any number of threads.
  std::uint64_t hash() const;

  /// It is refused if a payload or a `Locals` in use has no Codec. Owners and bound variables are the game's to save.
  Result<Save> save() const;
  /// Replaces all agents and mail with the saved ones, on the charts that this world has or `roles` give. An agent
  /// with an owner gets it from its role, or else from the present agent of its name. Hooks run only where a state is
  /// gone, as in `reload`. A refused save changes nothing.
  Result<Changes> restore(const Save& save, const std::vector<Role>& roles = {});
  /// The same with the charts and inputs of a draft, in place of `load`.
  Result<Changes> restore(const Save& save, const Draft& draft, const std::vector<Role>& roles = {});

  /// Swaps edited sheets in under the running agents. A chart that a Builder made from a sheet keeps its C++. An agent
  /// whose state is gone enters the default of its nearest surviving ancestor. A refused draft changes nothing.
  Result<Changes> reload(const Draft& draft);
  /// The same for one chart, which replaces the one of its name.
  template <class Owner>
  Result<Changes> reload(const Chart<Owner>& chart) {
    return replace(chart.program_);
  }

  /// Starts to log all that the game puts into this world between steps, for a Replay. `load` and `reload` end the log.
  void start_recording(const RecordingOptions& options = {});
  Result<Save> stop_recording();

  /// The last that has run, or the one under way; 0 before the first step.
  std::int64_t tick() const;
  /// Ticks per second.
  double rate() const;
  /// That of the options or, after `restore`, of the save.
  std::uint64_t seed() const;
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
  /// The paths of the active innermost states, in chart order. The views last until the chart is replaced.
  std::vector<std::string_view> states(AgentId agent) const;
  /// The path of the innermost active state, not looking inside parallel states.
  std::string_view current(AgentId agent) const;
  bool in(AgentId agent, const Name& state) const;
  /// In the order of declaration.
  std::vector<Variable> variables(AgentId agent) const;

  /// A variable or constant; nothing if the agent has none of this name and type. An option is read by name as a
  /// string_view, or by number, from 0, as an enum or an int.
  template <class T>
  std::optional<T> get(AgentId agent, const Name& variable) const {
    return detail::value_as<T>(read(agent, variable, detail::option_as<T>));
  }
  /// False if the agent is not here; also, and reported, if it has no such variable or that cannot take this value.
  template <class T>
  bool set(AgentId agent, const Name& variable, const T& value) {
    return write(agent, variable, detail::value_of(value));
  }

  /// The data of all agents of a chart that has no owner. An unknown name is reported, and gives empty spans.
  Columns columns(std::string_view chart);
  Columns columns(const Chart<>& chart);

  /// Adds an observer of every record. Observers run in the order they were added.
  ObserverId observe(Observer observer);
  /// Adds a tracer as an observer.
  ObserverId observe(const Tracer& tracer);
  /// Adds an observer of `change` records alone.
  ObserverId on_change(Observer observer);
  /// Removes an observer; safe from inside one.
  void forget(ObserverId observer);

 private:
  friend detail::WorldRuntime& detail::runtime_of(World& world);

  AgentId add(const std::shared_ptr<const detail::Program>& program, void* owner, std::string_view name,
              const SpawnOptions& options);
  Result<Changes> replace(const std::shared_ptr<const detail::Program>& program);
  std::optional<Value> read(AgentId agent, const Name& variable, detail::OptionAs option_as) const;
  bool write(AgentId agent, const Name& variable, const Value& value);

  std::unique_ptr<detail::WorldRuntime> runtime_;
};

}  // namespace stance
