// The sync test: it runs a tick, rolls it back, runs it again, and compares the two results.
#include "persist/facts.hpp"
#include "stance/replay.hpp"

namespace stance {

std::optional<Divergence> sync_test(World& world, const Rollback& game) {
  detail::require(game.tick != nullptr, "sync_test needs the game's 'tick'");
  detail::WorldRuntime& runtime = detail::runtime_of(world);
  const auto game_hash = [&] { return game.hash ? game.hash() : 0; };
  Snapshot before;
  world.snapshot(before);
  if (game.snapshot) game.snapshot();

  game.tick();
  detail::FactCollector collector;
  const detail::Facts first = collector.collect(runtime);
  const std::uint64_t first_hash = world.hash();
  const std::uint64_t first_game_hash = game_hash();

  if (game.restore) game.restore();
  world.restore(before, game.roles);
  game.tick();
  if (world.hash() != first_hash) return collector.explain(first, runtime);
  if (game_hash() == first_game_hash) return std::nullopt;
  return detail::divergence_in(runtime, "the game's own hash differs");
}

}  // namespace stance
