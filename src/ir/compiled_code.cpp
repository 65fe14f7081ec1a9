#include "ir/compiled_code.hpp"

#include <atomic>
#include <span>

#include "ir/crowd_routines.hpp"
#include "ir/dispatch_table.hpp"

namespace stance::detail {

namespace {

// A game's code does not change when its sheets are compiled, so generated code can only be found through a global.
std::atomic<const CompiledWorld*> latest_world{nullptr};
std::atomic<bool> is_hidden{false};

}  // namespace

bool add_compiled_world(CompiledWorld& world) {
  world.next = latest_world.load();
  while (!latest_world.compare_exchange_weak(world.next, &world)) {
  }
  return true;
}

void hide_compiled_code(bool hides) { is_hidden = hides; }

bool has_compiled_code() { return latest_world.load() != nullptr && !is_hidden; }

void find_compiled_crowd(Program& program) {
  if (!has_compiled_code()) return;
  const CrowdRoutines routines{program};
  const std::uint64_t fingerprint = routines.fingerprint();
  for (const CompiledWorld* world = latest_world.load(); world != nullptr; world = world->next) {
    for (const CompiledCrowd& crowd : std::span{world->crowds, world->crowd_count}) {
      if (crowd.fingerprint == fingerprint) program.compiled = {&crowd, routines.uniforms, busiest_lane(program)};
    }
  }
}

bool is_compiled(const Program& program) {
  return program.has_owner ? program.dispatch->is_compiled() : program.compiled.kernels != nullptr;
}

MachineKernel find_compiled_routine(std::uint64_t fingerprint) {
  for (const CompiledWorld* world = latest_world.load(); world != nullptr; world = world->next) {
    for (const CompiledRoutine& routine : std::span{world->routines, world->routine_count}) {
      if (routine.fingerprint == fingerprint) return routine.run;
    }
  }
  return nullptr;
}

}  // namespace stance::detail
