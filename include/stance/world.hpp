// `World`, which runs many agents, delivers their mail and keeps their clock.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "stance/chart.hpp"
#include "stance/codec.hpp"
#include "stance/columns.hpp"
#include "stance/detail/any_owner.hpp"
#include "stance/detail/x11.hpp"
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

/// The contents of a Role.
struct RoleData {
  std::shared_ptr<const Program> program;
  std::function<AnyOwner(AgentId)> owner_for{};
};

inline const RoleData& data_of(const Role& role);

}  // namespace detail

/// Lets a world use the game's threads. The function must call `task(0)` to `task(count - 1)`, on any threads and in
/// any order, and return when all those calls have returned. A task never runs a hook, a call or an observer.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>;

struct WorldOptions {
  double rate = 60;  ///< Ticks per second. It must be finite and above 0.
  std::uint64_t seed = 0;
  std::size_t max_letters = 16'000'000;                ///< Above this many undelivered letters, the world halts.
  std::size_t max_agents = 16'000'000;                 ///< The most agents that can be loaded or spawned.
  std::size_t max_agent_bytes = std::size_t{1} << 31;  ///< `load` fails if the agents' data needs more bytes.
  GamePointer game{};
  ParallelFor parallel_for{};  ///< Optional. The results are the same with and without it.
  Reporter report{};
  Codecs payloads{};  ///< The game's own payload types that letters in a save may carry.
  /// A name for this world, if it exchanges agents with others. It keeps their names apart: in the zone "east", agents
  /// that are numbered or have no name are called "wolf#3@east" or "#7@east".
  std::string zone{};
  /// Receives each letter for a remote agent when it is due. Without it, such letters are undeliverable. It may use the
  /// world as an observer may.
  std::function<void(std::string_view to, const Message& message)> forward{};
};

/// The cells of one row of the inputs table, without the time.
struct Input {
  std::string_view agent{};   ///< An agent or a group. Empty means all agents.
  std::string_view event{};   ///< An event or a set of events, such as "Down+Attack".
  std::string_view value{};   ///< An expression for the event's value.
  std::string_view action{};  ///< Actions, written as in a `do` cell.
};

/// A variable and its value. The name is a view, and so is a value that is an option. If they come from a world, they
/// are valid as long as the chart.
struct Variable {
  std::string_view name;
  Value value;
};

struct SpawnOptions {
  std::string_view entry{};        ///< The state to start in. If empty, the chart's own starting state is used.
  std::vector<Variable> starts{};  ///< Values that replace the `start` of these variables.
};

/// A chart that was built in C++, with a way to find its agents' owners. `World::load` and `World::restore` use it
/// instead of the sheet of the same name.
class Role {
 public:
  Role(const Chart<>& chart) : data_{chart.program_} {}

  /// `owner_for(AgentId)` must return the owner of each of the chart's agents, as an `Owner&` or, for a handle that the
  /// world may copy, by value. It is called before any hook of that agent runs, and it may already pass the id to
  /// `World::name`. The world keeps a copy of it, for the agents that are spawned from a row later.
  template <class Owner, class OwnerFor>
  Role(const Chart<Owner>& chart, OwnerFor owner_for)
      : data_{chart.program_, [owner_for](AgentId id) mutable -> detail::AnyOwner {
                if constexpr (std::is_convertible_v<decltype(owner_for(id)), Owner&>) {
                  Owner& owner = owner_for(id);
                  return {std::addressof(owner)};
                } else {
                  return detail::AnyOwner::copy_of<Owner>(owner_for(id));
                }
              }} {}

 private:
  friend const detail::RoleData& detail::data_of(const Role& role);

  detail::RoleData data_;
};

namespace detail {
inline const RoleData& data_of(const Role& role) { return role.data_; }
}  // namespace detail

struct MailCounts {
  std::uint64_t pending = 0;  ///< Letters on their way. A letter to a group counts once for each member.
  std::uint64_t delivered = 0;
  std::uint64_t undeliverable = 0;  ///< Letters to `none`, or to a removed, finished or stopped agent.
};

struct ReloadOptions {
  Exits exits = Exits::skip;    ///< Whether agents first exit the states that the edit takes away from them.
  bool spawn_new_rows = false;  ///< Whether to spawn the rows that the edit adds to the agents table.
  std::vector<Role> roles{};    ///< The charts and the owners for those rows, as in `load`.
};

/// Holds many agents, ticks them, and delivers their mail. Use a world from one thread at a time.
///
/// Hooks, calls and observers may use their world, but they may not load, step, deliver, run an input, save, restore,
/// reload, extract or insert. If `spawn`, `attach`, `remove` or `go` is called inside a step, it takes effect at the
/// end of that step, in the order of the calls.
class World {
 public:
  explicit World(WorldOptions options = {});
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// Compiles a draft's charts, spawns its agents, and runs its inputs and mail for the current tick. If the draft is
  /// refused, nothing changes. To see the agents start, add your observers first. If a chart has no role, its calls run
  /// no C++ function, and only observers see them.
  Result<> load(const Draft& draft, const std::vector<Role>& roles = {});

  /// Adds an agent that has no owner, and starts it. If you give a name, it must not be in use. If anything is wrong,
  /// this reports an error and returns `none`.
  AgentId spawn(const Chart<>& chart, std::string_view name = {}, const SpawnOptions& options = {}) {
    return add(chart.program_, {}, name, options);
  }
  /// Adds one agent of a row of the agents table, as a sheet's `spawn` does. The row must have a count. If its chart
  /// has an owner, the Role that the world was given supplies it.
  AgentId spawn(std::string_view row, const SpawnOptions& options = {});

  /// Does the same as `spawn` of a chart, for an agent that has an owner. The world keeps a pointer to the owner, so
  /// the owner must not move or be destroyed until the agent is removed.
  template <class Owner>
  AgentId attach(const Chart<Owner>& chart, std::type_identity_t<Owner>& owner, std::string_view name = {},
                 const SpawnOptions& options = {}) {
    return add(chart.program_, {std::addressof(owner)}, name, options);
  }

  /// Does the same for an owner that is a temporary, such as the handle of an entity. The world keeps a copy of it.
  template <class Owner, class Handle>
  requires(std::is_same_v<std::remove_cvref_t<Handle>, Owner> && !std::is_convertible_v<Handle, Owner&>) AgentId
      attach(const Chart<Owner>& chart, Handle&& owner, std::string_view name = {}, const SpawnOptions& options = {}) {
    return add(chart.program_, detail::AnyOwner::copy_of<Owner>(owner), name, options);
  }

  /// Returns an agent's owner, or null if it has none of exactly this type. A pointer to the world's copy of a handle
  /// is valid until the world next spawns, removes, restores or reloads.
  template <class Owner>
  Owner* owner(AgentId agent) const {
    return static_cast<Owner*>(find_owner(agent, detail::type_id<Owner>()));
  }

  /// Lets the world know a chart before it has agents, so that `reload` checks and applies each edit of its sheet.
  template <class Owner>
  void add_chart(const Chart<Owner>& chart) {
    add(chart.program_);
  }

  /// Removes an agent. No hook or row runs, unless you ask for its exits. Letters that it has sent still arrive.
  /// Returns false if the world has no such agent. A remote agent is forgotten.
  bool remove(AgentId agent, Exits exits = Exits::skip);

  /// Adds an agent to a group, and creates the group if it is new. Returns false if the world has no such agent, or if
  /// `group` is "all" or the name of an agent.
  bool join(AgentId agent, std::string_view group);
  /// Removes an agent from a group. Returns false if the agent is not a member, or if `group` is "all".
  bool leave(AgentId agent, std::string_view group);

  /// Posts a letter. With no delay, it arrives during the current step or, if you send it between steps, before the
  /// next tick. A letter to a name that no agent or group has goes to `forward`. If there is none, it is undeliverable
  /// at once, and gets a warning if it is one of the first 20 undeliverable letters.
  void send(const Recipient& to, const EventSet& events, const SendOptions& options = {});
  /// Withdraws the undelivered letters from `from` that carry exactly these events. By default it withdraws the letters
  /// that the game sent.
  void cancel(const EventSet& events, AgentId from = {});
  /// Delivers the letters that were sent with no delay since the last step. The clock does not move.
  void deliver();

  /// Changes the state of a running agent. For an unknown name, it reports an error, changes nothing and returns false.
  bool go(AgentId agent, const Name& state);

  /// Makes an agent, or each present member of a group, miss its next ticks for this time. If it is frozen already, the
  /// longer wait stands. It still takes inputs and mail. Returns false if the world has no such agent or group.
  bool freeze(const Recipient& agents, Seconds time);
  /// Sets how fast their own time passes from the next tick on, in the same way. Every new agent starts with 1. Mail is
  /// not affected. To read it, `get` the float "timescale".
  bool set_timescale(const Recipient& agents, double scale);
  /// Returns whether the agent will miss its next tick, because it is frozen or its time scale is not above 0.
  bool frozen(AgentId agent) const;

  /// Runs one tick: first the inputs, then every agent, then the mail, and then the spawns and removals that sheets
  /// have asked for. It does nothing if the world has halted.
  void step();

  /// Runs one row of an inputs table now, and delivers what it sends. The clock does not move. This is meant for debug
  /// consoles, because it compiles the text on every call.
  Result<> input(const Input& input);

  /// Copies the world's whole state into `into`, and reuses the memory that `into` already has.
  void snapshot(Snapshot& into) const;
  /// Replaces the world's state with a snapshot, without running any hook. The snapshot may be earlier or later, and
  /// from any world. Each owner must be at the same address as when the snapshot was taken, unless a role supplies it.
  void restore(const Snapshot& snapshot, const std::vector<Role>& roles = {});
  /// Returns a hash of the world's whole state, including bound variables. Locals and payloads are hashed only through
  /// their Codec. The hash is the same on every platform and for any number of threads.
  std::uint64_t hash() const;
  /// Covers the same state as `hash`, and is as portable, but gives another number. For a large crowd it is much
  /// quicker, so use it to check on every tick that two players agree.
  std::uint64_t checksum() const;

  /// Saves the world. The game must save its owners and bound variables itself. This fails if a payload or a `Locals`
  /// that is in use has no Codec.
  Result<Save> save() const;
  /// Replaces all agents and mail with the saved ones. They run the charts that this world has, or that `roles` supply.
  /// An agent that needs an owner gets it from its role, or else from the world's current agent of the same name. Hooks
  /// run only if a saved state no longer exists, as in `reload`. If the save is refused, nothing changes.
  Result<Changes> restore(const Save& save, const std::vector<Role>& roles = {});
  /// Restores a save with the charts and inputs of a draft. Call it instead of `load`.
  Result<Changes> restore(const Save& save, const Draft& draft, const std::vector<Role>& roles = {});

  /// Replaces the sheets with edited ones while the agents keep running. If a Builder made a chart from a sheet, the
  /// chart keeps its C++. If an agent's state no longer exists, the agent enters the starting state of the nearest
  /// ancestor that still exists. If the draft is refused, nothing changes.
  Result<Changes> reload(const Draft& draft, const ReloadOptions& options = {});
  /// Reloads one chart, which replaces the chart of the same name. It is refused if charts with different C++ have that
  /// name.
  template <class Owner>
  Result<Changes> reload(const Chart<Owner>& chart, Exits exits = Exits::skip) {
    return replace(chart.program_, exits);
  }

  /// Takes agents out of the world, with the mail on its way to them. No hook or row runs. They become *remote*: their
  /// ids keep their names, and later mail for them goes to `forward`. It fails as `save` does, and then changes
  /// nothing.
  Result<Save> extract(std::span<const AgentId> agents);
  Result<Save> extract(AgentId agent) { return extract({&agent, 1}); }
  /// Adds what `extract` or `save_letter` of any world has returned, and returns the ids of the agents. Charts and
  /// owners are found as in `restore`. If the save is refused, nothing changes.
  Result<std::vector<AgentId>> insert(const Save& save, const std::vector<Role>& roles = {});
  /// Saves a letter that `forward` has received, for `insert` in the world that has its recipient.
  Result<Save> save_letter(std::string_view to, const Message& message) const;
  /// Returns the id that stands for the agent of this name in another world, such as for the `from` of a letter. If the
  /// agent is in this world, or is inserted later, that is its id here.
  AgentId remote(std::string_view name);

  /// Starts to record everything that the game does to this world between steps, so that a Replay can repeat it. `load`
  /// and `reload` end the recording.
  void start_recording(const RecordingOptions& options = {});
  Result<Save> stop_recording();

  /// Returns the tick that is running now, or else the last one that ran. It is 0 before the first step.
  std::int64_t tick() const;
  /// Returns the ticks per second.
  double rate() const;
  /// Returns the seed from the options or, after `restore`, the seed from the save.
  std::uint64_t seed() const;
  /// Returns whether the world has halted because it had too many undelivered letters, or its sheets spawned too many
  /// agents.
  bool halted() const;
  MailCounts mail() const;
  /// Returns whether the chart of this name ticks as C++ that `stance compile` has written. Otherwise it is
  /// interpreted, with the same results.
  bool is_compiled(std::string_view chart) const;

  /// Returns the members of a group, in the order of spawning.
  std::vector<AgentId> agents(std::string_view group = "all") const;
  /// Returns the agent of this name, or `none` if there is no such agent.
  AgentId find(std::string_view name) const;
  /// Returns an agent's name, such as "bob" or "mob#3". An agent that has no name is called by its id, as in "#7", and
  /// `none` is called "none".
  std::string name(AgentId agent) const;
  Status status(AgentId agent) const;
  /// Returns the paths of the agent's active innermost states, in chart order. The views are valid until the chart is
  /// replaced.
  std::vector<std::string_view> states(AgentId agent) const;
  /// Returns the path of the agent's innermost active state. It does not look inside parallel states.
  std::string_view current(AgentId agent) const;
  bool in(AgentId agent, const Name& state) const;
  /// Returns the agent's variables, in the order in which they were declared.
  std::vector<Variable> variables(AgentId agent) const;

  /// Reads a variable or constant. Returns nullopt if the agent has none with this name and type. To read an option,
  /// ask for a string_view to get its name, or for an enum or an int to get its number, counted from 0.
  template <class T>
  std::optional<T> get(AgentId agent, const Name& variable) const {
    return detail::value_as<T>(read(agent, variable, detail::option_as<T>));
  }
  /// Sets a variable. Returns false if the world has no such agent. If the agent has no such variable, or the variable
  /// cannot hold this value, it reports an error and returns false.
  template <class T>
  bool set(AgentId agent, const Name& variable, const T& value) {
    return write(agent, variable, detail::value_of(value));
  }

  /// These three functions do the same for the world's shared variables.
  std::vector<Variable> variables() const;
  template <class T>
  std::optional<T> get(const Name& variable) const {
    return detail::value_as<T>(read(variable, detail::option_as<T>));
  }
  template <class T>
  bool set(const Name& variable, const T& value) {
    return write(variable, detail::value_of(value));
  }

  /// Returns the data of all agents of a chart that has no owner. For an unknown name, it reports an error, and the
  /// spans are empty.
  Columns columns(std::string_view chart);
  Columns columns(const Chart<>& chart);

  /// Adds an observer that gets every record. Observers run in the order in which they were added. It gets `spawn`
  /// only for the newcomers of a row, and `remove` only if a sheet asked for that.
  ObserverId observe(Observer observer);
  /// Adds a tracer as an observer.
  ObserverId observe(const Tracer& tracer);
  /// Adds an observer that gets only `change` records.
  ObserverId on_change(Observer observer);

  /// These two add an observer that gets only `spawn` or `remove` records. It gets them for every agent that is added
  /// or removed, whoever asked. A restore makes no such records.
  ObserverId on_spawn(Observer observer);
  ObserverId on_remove(Observer observer);
  /// Removes an observer. It is safe to call this from inside an observer.
  void forget(ObserverId observer);

 private:
  friend detail::WorldRuntime& detail::runtime_of(World& world);

  void add(const std::shared_ptr<const detail::Program>& program);
  void* find_owner(AgentId agent, detail::TypeId type) const;
  AgentId add(const std::shared_ptr<const detail::Program>& program, const detail::AnyOwner& owner,
              std::string_view name, const SpawnOptions& options);
  Result<Changes> replace(const std::shared_ptr<const detail::Program>& program, Exits exits);
  std::optional<Value> read(AgentId agent, const Name& variable, detail::OptionAs option_as) const;
  bool write(AgentId agent, const Name& variable, const Value& value);
  std::optional<Value> read(const Name& variable, detail::OptionAs option_as) const;
  bool write(const Name& variable, const Value& value);

  std::unique_ptr<detail::WorldRuntime> runtime_;
};

}  // namespace stance
