// Finding where two runs part: replays, and tests of a game's rollback.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "stance/world.hpp"

namespace stance {

namespace detail {
class Playback;
}

/// The first difference between two runs that should be the same.
struct Divergence {
  std::int64_t tick = 0;
  AgentId agent{};         ///< None if the difference is in no agent, or the recording holds only hashes.
  std::string variable{};  ///< Empty if the difference is in no variable.
  std::string message{};   ///< Such as "tick 41: bob's 'gold' is 4, but was 3".
};

/// Plays what `World::stop_recording` gave. The world is borrowed, and must outlive it.
class Replay {
 public:
  /// Restores the world to the start of the recording, as `World::restore` does. `roles` also give the charts and the
  /// owners of agents that are spawned later.
  static Result<Replay> start(World& world, const Save& recording, std::vector<Role> roles = {});

  Replay(Replay&& other) noexcept;
  Replay& operator=(Replay&& other) noexcept;
  ~Replay();

  /// Does all that the game did up to the end of the next step. False when the recording is over, or the run differs.
  bool step();
  const std::optional<Divergence>& divergence() const;

 private:
  explicit Replay(std::unique_ptr<detail::Playback> playback);

  std::unique_ptr<detail::Playback> playback_;
};

/// A game, as `sync_test` needs to know it.
struct Rollback {
  std::function<void()> tick;             ///< One whole tick of the game, which steps the world.
  std::function<void()> snapshot{};       ///< Keeps the game's own state.
  std::function<void()> restore{};        ///< Brings back what `snapshot` kept.
  std::function<std::uint64_t()> hash{};  ///< Of the game's own state, to compare that too.
  std::vector<Role> roles{};              ///< For `World::restore`, if `restore` moves owners.
};

/// Runs a tick, rolls it back and runs it again. A difference shows state that the game does not save or restore.
std::optional<Divergence> sync_test(World& world, const Rollback& game);

}  // namespace stance
