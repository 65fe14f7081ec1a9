// One agent, inside the game's own object.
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
#include "stance/message.hpp"
#include "stance/record.hpp"
#include "stance/save.hpp"

namespace stance {

struct MachineOptions {
  double rate = 60;  ///< Ticks per second; finite and above 0.
  std::uint64_t seed = 0;
  std::uint64_t stream = 0;           ///< Give each machine its own, or they all roll the same dice.
  AgentId id{1};                      ///< Its `self`.
  std::size_t max_letters = 100'000;  ///< Past this many undelivered letters to itself, the machine is stopped.
  GamePointer game{};
  /// Takes the mail for others, at once, with the delay that it asks for. Without it such mail is reported.
  std::function<void(const Recipient& to, const Message& message, Seconds after)> post{};
  Reporter report{};
  Codecs payloads{};  ///< The game's own types that saved mail may carry.
};

/// Runs a chart for one `Owner`, which may be incomplete where the machine is declared.
///
/// A machine is a value. It keeps no pointer to its owner, so every call that may run a hook takes the owner. A copy
/// is a snapshot: it has all but the observers, and copying it back runs no hook; a move carries the observers along.
/// Copying, moving or destroying a machine from inside its own hook asserts. Use it from one thread at a time.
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
  /// Enters the chart's starting states. The chart may be for a class that derives from `Owner`, or for a base of it;
  /// later calls must pass an object of the same class. Starting again forgets the old run, without exit hooks.
  template <class Actual, class ChartOwner>
  void start(Actual&& owner, const Chart<ChartOwner>& chart, MachineOptions options = {}) {
    core_.start(pair_of(owner, chart), std::move(options));
  }

  /// One tick of 1 / rate seconds, exactly as in a world of one. It does nothing unless the machine is running.
  void tick(OwnerRef owner) { core_.tick(owner.address); }
  /// One tick of any length, 0 or more.
  void update(OwnerRef owner, Seconds dt) { core_.update(owner.address, dt.count); }

  /// Handles a message now, and says whether any hook or row took it. From inside a hook it waits its turn, and with
  /// a delay it waits in the machine's mail; both give false.
  bool send(OwnerRef owner, const EventSet& events, const SendOptions& options = {}) {
    return core_.send(owner.address, {events.begin(), events.end()}, options);
  }
  template <class One, class = std::enable_if_t<std::is_convertible_v<const One&, Event>>>
  bool send(OwnerRef owner, const One& event) {
    return core_.send(owner.address, event);
  }
  /// Withdraws all waiting mail whose events are exactly these.
  void cancel(const EventSet& events) { core_.cancel(events); }

  /// Each changes state now or, from inside a hook, when the machine settles. Going to an active state restarts it.
  /// An unknown name is reported, changes nothing and gives false. Before `start`, `go` picks the entry state.
  bool go(OwnerRef owner, const Name& state) { return core_.go(owner.address, state, std::nullopt); }
  bool resume(OwnerRef owner, const Name& state, History history = History::deep) {
    return core_.go(owner.address, state, history);
  }
  /// False if there is no previous state.
  bool back(OwnerRef owner) { return core_.back(owner.address); }

  bool in(const Name& state) const { return core_.in(state); }
  /// The path of the innermost active state, not looking inside parallel states. Paths last as long as the chart.
  std::string_view current() const { return core_.current(); }
  /// The path that `back` would return to; empty if there is none.
  std::string_view previous() const { return core_.previous(); }
  /// The paths of the active innermost states, in chart order.
  std::vector<std::string_view> states() const { return core_.states(); }
  Status status() const { return core_.status(); }

  /// A variable or constant of the chart; nothing if it has none of this name and type. An option is read by name as a
  /// string_view, or by number, from 0, as an enum or an int.
  template <class T>
  std::optional<T> get(const Owner& owner, const Name& variable) const {
    return detail::value_as<T>(core_.get(const_cast<Owner*>(std::addressof(owner)), variable, detail::option_as<T>));
  }
  /// False, and reported, if the chart has no such variable or it cannot take this value.
  template <class T>
  bool set(OwnerRef owner, const Name& variable, const T& value) {
    return core_.set(owner.address, variable, detail::value_of(value));
  }

  /// As `World::hash`.
  std::uint64_t hash(const Owner& owner) const { return core_.hash(const_cast<Owner*>(std::addressof(owner))); }
  /// It is refused if a payload or a `Locals` in use has no Codec. The owner is the game's to save.
  Result<Save> save() const { return core_.save(); }
  /// In place of `start`: goes on from a save. Hooks run only where a state is gone, as in `reload`. A refused save
  /// changes nothing.
  template <class Actual, class ChartOwner>
  Result<Changes> restore(Actual&& owner, const Save& save, const Chart<ChartOwner>& chart,
                          MachineOptions options = {}) {
    return core_.restore(pair_of(owner, chart), save, std::move(options));
  }

  /// Swaps in the edited sheet that its chart was built from, keeping the chart's C++. If its state is gone, it enters
  /// the default of the nearest surviving ancestor. A refused draft changes nothing.
  Result<Changes> reload(OwnerRef owner, const Draft& draft) { return core_.reload(owner.address, draft); }
  /// The same for any chart.
  template <class Actual, class ChartOwner>
  Result<Changes> reload(Actual&& owner, const Chart<ChartOwner>& chart) {
    return core_.reload(pair_of(owner, chart));
  }

  /// Adds an observer of every record. Observers run in the order they were added, and may be added before `start`.
  ObserverId observe(Observer observer) { return core_.observe(std::move(observer), true); }
  /// Adds a tracer as an observer. `name` is what the trace calls this machine.
  ObserverId observe(const Tracer& tracer, std::string_view name) { return core_.observe(tracer, name); }
  /// Adds an observer of `change` records alone.
  ObserverId on_change(Observer observer) { return core_.observe(std::move(observer), false); }
  /// Removes an observer; safe from inside one.
  void forget(ObserverId observer) { core_.forget(observer); }

 private:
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
