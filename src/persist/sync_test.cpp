// The sync test: it runs a tick, rolls it back, runs it again, and compares the two results.
#include "persist/facts.hpp"
#include "stance/replay.hpp"

namespace stance {

namespace detail {
namespace {

// `restore` rolls back the world or the machine. `present` returns it as it is now.
template <class Present, class Restore>
std::optional<Divergence> run_twice(const Rollback& game, Present present, Restore restore) {
  require(game.tick != nullptr, "sync_test needs the game's 'tick'");
  const auto game_hash = [&] { return game.hash ? game.hash() : 0; };
  if (game.snapshot) game.snapshot();
  game.tick();
  FactCollector collector;
  auto first_run = present();
  const Facts first = collector.collect(first_run);
  const std::uint64_t first_hash = first_run.hash();
  const std::uint64_t first_game_hash = game_hash();

  if (game.restore) game.restore();
  restore();
  game.tick();
  auto second_run = present();
  if (second_run.hash() != first_hash) return collector.explain(first, second_run);
  if (game_hash() == first_game_hash) return std::nullopt;
  return divergence_in(second_run, "the game's own hash differs");
}

}  // namespace

std::optional<Divergence> sync_test(MachineCore& machine, void* owner, const Rollback& game) {
  const MachineCore before = machine;
  const auto present = [&] {
    require(machine.started(), "sync_test needs a Machine that has been started");
    return MachineRun{BorrowedRuntime{machine} -> keep(), owner};
  };
  return run_twice(game, present, [&] { machine = before; });
}

}  // namespace detail

std::optional<Divergence> sync_test(World& world, const Rollback& game) {
  Snapshot before;
  world.snapshot(before);
  return detail::run_twice(
      game, [&] { return detail::WorldRun{detail::runtime_of(world)}; }, [&] { world.restore(before, game.roles); });
}

}  // namespace stance
