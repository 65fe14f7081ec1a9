// Tools that find where two runs start to differ: replays, and tests of a game's rollback.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "stance/machine.hpp"
#include "stance/world.hpp"

namespace stance {

namespace detail {
class ReplayReader;
}

/// The first difference between two runs that should be the same.
struct Divergence {
  std::int64_t tick = 0;
  AgentId agent{};  ///< The agent that differs. It is `none` if no agent differs, or the recording holds only hashes.
  std::string variable{};  ///< The variable that differs. It is empty if the difference is not in a variable.
  std::string message{};   ///< A description, such as "tick 41: bob's 'gold' is 4, but was 3".
};

/// Plays a recording from `stop_recording`. The world, or the machine and its owner, must stay in place while it does.
class Replay {
 public:
  /// Restores the world to the start of the recording, as `World::restore` does. `roles` also supply the charts and the
  /// owners of agents that are spawned later in the recording.
  static Result<Replay> start(World& world, const Save& recording, std::vector<Role> roles = {});

  /// Restores the machine to the start of the recording, as `Machine::restore` does.
  template <class Owner, class Actual, class ChartOwner>
  static Result<Replay> start(Machine<Owner>& machine, Actual& owner, const Save& recording,
                              const Chart<ChartOwner>& chart, MachineOptions options = {}) {
    return start(detail::core_of(machine), Machine<Owner>::pair_of(owner, chart), recording, std::move(options));
  }

  Replay(Replay&& other) noexcept;
  Replay& operator=(Replay&& other) noexcept;
  ~Replay();

  /// Repeats everything that the game did, up to the end of the next tick. Returns false when the recording is over, or
  /// when the run differs from it.
  bool step();
  const std::optional<Divergence>& divergence() const;

 private:
  explicit Replay(std::unique_ptr<detail::ReplayReader> reader);
  static Result<Replay> begin(std::unique_ptr<detail::ReplayReader> reader);
  static Result<Replay> start(detail::MachineCore& machine, const detail::OwnerAndChart& chart, const Save& recording,
                              MachineOptions&& options);

  std::unique_ptr<detail::ReplayReader> reader_;
};

/// The functions through which `sync_test` runs a game and rolls it back.
struct Rollback {
  std::function<void()> tick;             ///< Runs one whole tick of the game, including the world's step.
  std::function<void()> snapshot{};       ///< Saves the game's own state.
  std::function<void()> restore{};        ///< Restores the state that `snapshot` saved.
  std::function<std::uint64_t()> hash{};  ///< Hashes the game's own state, so that it is compared too.
  std::vector<Role> roles{};              ///< Passed to `World::restore`. Needed if `restore` moves the owners.
};

/// Runs a tick, rolls it back and runs it again. If the two runs differ, the game has some state that it does not save
/// or restore.
std::optional<Divergence> sync_test(World& world, const Rollback& game);

namespace detail {
std::optional<Divergence> sync_test(MachineCore& machine, void* owner, const Rollback& game);
}

/// Does the same for a machine. The machine and its owner must stay in place.
template <class Owner>
std::optional<Divergence> sync_test(Machine<Owner>& machine, std::type_identity_t<Owner>& owner, const Rollback& game) {
  return detail::sync_test(detail::core_of(machine), std::addressof(owner), game);
}

}  // namespace stance
