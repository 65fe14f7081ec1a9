// `Machine`, which runs one agent inside the game's own object.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "stance/chart.hpp"
#include "stance/codec.hpp"
#include "stance/detail/machine_core.hpp"
#include "stance/detail/x11.hpp"
#include "stance/message.hpp"
#include "stance/record.hpp"
#include "stance/save.hpp"

namespace stance {

class Replay;
template <class Owner>
class Machine;

namespace detail {
template <class Owner>
MachineCore& core_of(Machine<Owner>& machine) {
  return machine.core_;
}
}  // namespace detail

struct MachineOptions {
  double rate = 60;  ///< Ticks per second. It must be finite and above 0.
  std::uint64_t seed = 0;
  std::uint64_t stream = 0;           ///< Give each machine its own, or they all get the same random numbers.
  AgentId id{1};                      ///< The value of `self` in the chart.
  std::size_t max_letters = 100'000;  ///< Above this many undelivered letters to itself, the machine is stopped.
  GamePointer game{};
  /// Receives each letter for another agent as soon as it is sent, with the delay that the sender asked for. If there
  /// is no `post`, such letters are reported as undeliverable.
  std::function<void(const Recipient& to, const Message& message, Seconds after)> post{};
  Reporter report{};
  Codecs payloads{};  ///< The game's own payload types that letters in a save may carry.
};

/// Runs a chart for one `Owner`. That type may still be incomplete where the machine is declared.
///
/// A machine is a value. It keeps no pointer to its owner, so every function that may run a hook takes the owner as an
/// argument. A copy of a machine is a snapshot: it holds everything except the observers, and assigning it back runs no
/// hook. Moving a machine moves its observers too. Copying, moving or destroying a machine from inside one of its own
/// hooks asserts. Use a machine from one thread at a time.
template <class Owner>
class Machine {
  /// A reference to the owner, which may be a temporary such as an ECS handle.
  class OwnerRef {
   public:
    OwnerRef(Owner& owner) : address(std::addressof(owner)) {}
    OwnerRef(Owner&& owner) : address(std::addressof(owner)) {}

    void* address;
  };

 public:
  /// Enters the chart's starting states. The chart may be for a class that derives from `Owner`, or for a base class of
  /// it. Later calls must pass an object of the same class as `owner`. Starting a machine again discards its old run,
  /// and runs no exit hooks. If the chart needs a World, because it spawns, removes or searches a group, the machine
  /// reports that and stays `absent`.
  template <class Actual, class ChartOwner>
  void start(Actual&& owner, const Chart<ChartOwner>& chart, MachineOptions options = {}) {
    core_.start(pair_of(owner, chart), std::move(options));
  }

  /// Exits all active states, from the inside out and the global state last. The status is then `absent`, and the
  /// machine can be started again. If you call it from inside a hook, it waits until the machine settles.
  void stop(OwnerRef owner) { core_.stop(owner.address); }

  /// Runs one tick of 1 / rate seconds, exactly as a World would. It does nothing unless the machine is running.
  void tick(OwnerRef owner) { core_.tick(owner.address); }
  /// Runs one tick of length `dt`, which may be any time of 0 or more.
  void update(OwnerRef owner, Seconds dt) { core_.update(owner.address, dt.count); }

  /// Handles a message now, and returns whether any hook or row took it. If you call it from inside a hook, the message
  /// is queued. If you give a delay, the message waits in the machine's mail. In both cases it returns false.
  bool send(OwnerRef owner, const EventSet& events, const SendOptions& options = {}) {
    return core_.send(owner.address, {events.begin(), events.end()}, options);
  }
  template <class One, class = std::enable_if_t<std::is_convertible_v<const One&, Event>>>
  bool send(OwnerRef owner, const One& event) {
    return core_.send(owner.address, event);
  }
  /// Withdraws all waiting letters that carry exactly these events.
  void cancel(const EventSet& events) { core_.cancel(events); }

  /// `go`, `resume` and `back` change the state now. If you call them from inside a hook, the change waits until the
  /// machine settles. Going to an active state restarts it. For an unknown name, the function reports an error, changes
  /// nothing and returns false. If you call `go` before `start`, it chooses the state to start in.
  bool go(OwnerRef owner, const Name& state) { return core_.go(owner.address, state, std::nullopt); }
  bool resume(OwnerRef owner, const Name& state, History history = History::deep) {
    return core_.go(owner.address, state, history);
  }
  /// Returns false if there is no previous state.
  bool back(OwnerRef owner) { return core_.back(owner.address); }

  bool in(const Name& state) const { return core_.in(state); }
  /// Returns the path of the innermost active state. It does not look inside parallel states. The paths that a machine
  /// returns are valid as long as the chart.
  std::string_view current() const { return core_.current(); }
  /// Returns the path that `back` would return to, or an empty view if there is none.
  std::string_view previous() const { return core_.previous(); }
  /// Returns the paths of the active innermost states, in chart order.
  std::vector<std::string_view> states() const { return core_.states(); }
  Status status() const { return core_.status(); }
  /// Returns whether its rows tick as C++ that `stance compile` has written. Otherwise they are interpreted, with the
  /// same results.
  bool is_compiled() const { return core_.is_compiled(); }

  /// Reads a variable or constant of the chart. Returns nullopt if there is none with this name and type. To read an
  /// option, ask for a string_view to get its name, or for an enum or an int to get its number, counted from 0.
  template <class T>
  std::optional<T> get(const Owner& owner, const Name& variable) const {
    return detail::value_as<T>(core_.get(const_cast<Owner*>(std::addressof(owner)), variable, detail::option_as<T>));
  }
  /// Sets a variable. If the chart has no such variable, or the variable cannot hold this value, it reports an error
  /// and returns false.
  template <class T>
  bool set(OwnerRef owner, const Name& variable, const T& value) {
    return core_.set(owner.address, variable, detail::value_of(value));
  }

  /// Makes the machine miss its next ticks, for this time. If it is frozen already, the longer wait stands. It still
  /// takes messages.
  void freeze(Seconds time) { core_.freeze(time.count); }
  /// Sets how fast the machine's own time passes from the next tick on. It is 1 at first. Its mail is not affected.
  void set_timescale(double scale) { core_.set_timescale(scale); }
  /// Returns whether it will miss its next tick, because it is frozen or its time scale is not above 0.
  bool frozen() const { return core_.frozen(); }

  /// Returns a hash of the machine's whole state, as `World::hash` does for a world.
  std::uint64_t hash(const Owner& owner) const { return core_.hash(const_cast<Owner*>(std::addressof(owner))); }
  /// Saves the machine, but not its owner. It fails if a payload or a `Locals` that is in use has no Codec.
  Result<Save> save() const { return core_.save(); }
  /// Continues from a save. Call it instead of `start`. Hooks run only if a saved state no longer exists, as in
  /// `reload`. If the save is refused, nothing changes.
  template <class Actual, class ChartOwner>
  Result<Changes> restore(Actual&& owner, const Save& save, const Chart<ChartOwner>& chart,
                          MachineOptions options = {}) {
    return core_.restore(pair_of(owner, chart), save, std::move(options));
  }

  /// Replaces the sheet that the chart was built from with its edited version, and keeps the chart's C++. If the active
  /// state no longer exists, the machine enters the starting state of the nearest ancestor that still exists. If the
  /// draft is refused, nothing changes.
  Result<Changes> reload(OwnerRef owner, const Draft& draft, Exits exits = Exits::skip) {
    return core_.reload(owner.address, draft, exits);
  }
  /// Replaces the machine's chart with any other chart, by the same rules.
  template <class Actual, class ChartOwner>
  Result<Changes> reload(Actual&& owner, const Chart<ChartOwner>& chart, Exits exits = Exits::skip) {
    return core_.reload(pair_of(owner, chart), exits);
  }

  /// Starts to record everything that the game does to this machine from outside its hooks, so that a Replay can repeat
  /// it. Another chart ends the recording. A copy of the machine is not recorded.
  void start_recording(OwnerRef owner, const RecordingOptions& options = {}) {
    core_.start_recording(owner.address, options);
  }
  Result<Save> stop_recording(OwnerRef owner) { return core_.stop_recording(owner.address); }

  /// Adds an observer that gets every record. Observers run in the order in which they were added. You may add them
  /// before `start`.
  ObserverId observe(Observer observer) { return core_.observe(std::move(observer), true); }
  /// Adds a tracer as an observer. `name` is this machine's name in the trace.
  ObserverId observe(const Tracer& tracer, std::string_view name) { return core_.observe(tracer, name); }
  /// Adds an observer that gets only `change` records.
  ObserverId on_change(Observer observer) { return core_.observe(std::move(observer), false); }
  /// Removes an observer. It is safe to call this from inside an observer.
  void forget(ObserverId observer) { core_.forget(observer); }

 private:
  friend class Replay;
  friend detail::MachineCore& detail::core_of<Owner>(Machine& machine);

  template <class Actual, class ChartOwner>
  static detail::OwnerAndChart pair_of(Actual& owner, const Chart<ChartOwner>& chart) {
    static_assert(!std::is_void_v<ChartOwner>, "a Machine needs a chart with an owner: use Builder<Owner>");
    constexpr bool fits = std::is_convertible_v<Actual*, Owner*> && std::is_convertible_v<Actual*, ChartOwner*>;
    static_assert(fits, "the owner must be of the machine's class and of the chart's, and neither const nor a pointer");
    if constexpr (fits) {
      return {static_cast<Owner*>(std::addressof(owner)), static_cast<ChartOwner*>(std::addressof(owner)),
              chart.program_};
    } else {
      return {};
    }
  }

  detail::MachineCore core_;
};

}  // namespace stance
