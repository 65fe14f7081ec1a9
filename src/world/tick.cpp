// The middle of a world's step: every agent ticks, as if in the order of spawning.
#include "world/world_runtime.hpp"

namespace stance::detail {

// A hook may look at any agent, so when an owned one ticks, all before it must have ticked and none after it. Between
// two owned agents, the rest can tick in any order.
void WorldRuntime::tick_agents() {
  const Range all{1, roster_.last_id()};
  if (!batcher_.begin_tick()) return tick_one_by_one(all);
  std::uint32_t next = 1;
  const auto tick_up_to = [&](std::uint32_t end) {
    const Range ids{next, end - next};
    if (ids.count == all.count) return batcher_.tick(nullptr);
    batcher_.pays(ids) ? batcher_.tick(&ids) : tick_one_by_one(ids);
  };
  owned_.for_each([&](AgentId id) {
    tick_up_to(id.number);
    with_running(id, [&] { stepper_.tick(); });
    next = id.number + 1;
    return true;
  });
  tick_up_to(all.count + 1);
  batcher_.finish_tick();
}

void WorldRuntime::tick_one_by_one(Range ids) {
  if (ids.empty()) return;
  roster_.group(Roster::everyone).for_each_from({ids.first}, [&](AgentId id) {
    if (!ids.contains(id.number)) return false;
    with_running(id, [&] { stepper_.tick(); });
    return true;
  });
}

void WorldRuntime::finish_tick_of(AgentId id, Rest rest) {
  with_running(id, [&] {
    if (rest == Rest::all) return stepper_.tick();
    stepper_.settle();
    if (rest == Rest::states) stepper_.tick_states();
  });
}

}  // namespace stance::detail
