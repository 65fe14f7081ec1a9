// Restores any bytes, with their checksum made right, as each kind of save, and runs what is accepted.
#include <sanitizer/allocator_interface.h>

#include <cstdlib>

#include "persist/repair_checksum.hpp"
#include "persist/sample.hpp"
#include "stance/replay.hpp"

namespace {

using namespace stance;
using namespace stance::test;

std::size_t allocated = 0;

void check(bool holds) {
  if (!holds) std::abort();
}

template <class Restore>
void try_world(sample::Game& game, const Save& save, Restore restore) {
  const std::uint64_t before = game.world.hash();
  allocated = 0;
  const bool restored = static_cast<bool>(restore());
  // All that was ever allocated, freed or not, against the bound in docs/save-format.md.
  check(allocated < (std::size_t{1} << 20) + 2000 * save.bytes().size());
  if (!restored) return check(game.world.hash() == before);
  for (int tick = 0; tick < 8; ++tick) game.world.step();
  const std::uint64_t after = game.world.hash();
  if (game.world.restore(game.world.save().value(), game.roles)) check(game.world.hash() == after);
}

void try_machine(const Save& save) {
  static const Chart<sample::Archer> chart = sample::chart();
  sample::Archer archer;
  Machine<sample::Archer> machine;
  if (!machine.restore(archer, save, chart, sample::machine_options())) return;
  for (int tick = 0; tick < 8; ++tick) machine.tick(archer);
  machine.back(archer);
  check(static_cast<bool>(machine.save()));
}

void try_recording(sample::Game& game, const Save& save) {
  Result<Replay> started = Replay::start(game.world, save, game.roles);
  if (!started) return;
  Replay replay = std::move(started).value();
  while (replay.step()) continue;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static sample::Game game;
  static const Snapshot start = [] {
    __sanitizer_install_malloc_and_free_hooks([](const volatile void*, std::size_t bytes) { allocated += bytes; },
                                              [](const volatile void*) {});
    Snapshot snapshot;
    game.world.snapshot(snapshot);
    return snapshot;
  }();
  game.world.restore(start);
  game.robin = {};
  std::string bytes{data, data + size};
  test::repair_checksum(bytes);
  const Result<Save> save = Save::from_bytes(bytes);
  if (!save) return 0;
  try_world(game, save.value(), [&] { return game.world.restore(save.value(), game.roles); });
  static_cast<void>(game.world.extract(game.world.agents()));  // This frees the names of the agents that may come.
  try_world(game, save.value(), [&] { return game.world.insert(save.value(), game.roles); });
  try_machine(save.value());
  try_recording(game, save.value());
  return 0;
}
