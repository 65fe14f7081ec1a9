#include "world/tick.hpp"

#include "world/loading.hpp"
#include "world/mail/delivery.hpp"
#include "world/requests.hpp"

namespace stance::detail {
namespace {

void tick_one_by_one(WorldRuntime& world, Range ids) {
  if (ids.empty()) return;
  world.agents.directory.everyone().for_each_from({ids.first}, [&](AgentId id) {
    if (!ids.contains(id.number)) return false;
    world.with_running(id, [&] { world.interpreter.tick(); });
    return true;
  });
}

// A hook may look at any agent, and a shared variable changes for all at once. So when an agent of such a chart ticks,
// all agents before it must have ticked, and none after it. Between two such agents, the others can tick in any order.
void tick_agents(WorldRuntime& world) {
  const Range all{1, world.agents.directory.last_id()};
  if (!world.batches.begin_tick()) return tick_one_by_one(world, all);
  std::uint32_t next = 1;
  const auto tick_up_to = [&](std::uint32_t end) {
    const Range ids{next, end - next};
    if (ids.count == all.count) return world.batches.tick(nullptr);
    world.batches.is_worthwhile(ids) ? world.batches.tick(&ids) : tick_one_by_one(world, ids);
  };
  world.agents.in_order.for_each([&](AgentId id) {
    tick_up_to(id.number);
    world.with_running(id, [&] { world.interpreter.tick(); });
    next = id.number + 1;
    return true;
  });
  tick_up_to(all.count + 1);
  world.batches.finish_tick();
}

}  // namespace

void step(WorldRuntime& world, const MoreInputs& more_inputs) {
  world.run_step([&] {
    for (const std::shared_ptr<const LoadedDraft>& draft : world.drafts) run_late_inputs(world, *draft);
    const ScriptedDraws::Tick draws{world.scripted_draws, world.clock().tick + 1};
    deliver_due_mail(world);  // This is what newcomers sent in the last step, and the game since then.
    if (world.stats.halted) return;
    Clock& clock = world.interpreter.context.clock;
    for (Crowd& crowd : world.agents.crowds) crowd.clocks().advance(clock);
    clock.advance(1, clock.dt);
    world.mail.advance();
    for (const std::shared_ptr<const LoadedDraft>& draft : world.drafts) run_scheduled_inputs(world, *draft);
    if (more_inputs) more_inputs();
    const bool sees_others = world.agents.sees_others;
    if (sees_others) world.store_view.begin_ticking();
    tick_agents(world);
    if (sees_others) world.store_view.end_ticking();
    deliver_due_mail(world);
    carry_out_requests(world);
    notify_of_tick_end(world);
  });
}

void finish_tick(WorldRuntime& world, AgentId agent, const command::FinishTick& rest) {
  world.with_running(agent, [&] {
    for (const IncomingMessage& event : rest.raised) world.interpreter.context.queue(event);
    world.interpreter.tick(rest.from, rest.rounds);
  });
}

void notify_of_tick_end(WorldRuntime& world) {
  if (!world.observers().tracers().empty()) world.observers().remove_finished_tracers();
  for (TraceListener* listener : world.observers().listeners()) {
    listener->on_tick_end(world.interpreter.context);
    const auto show = [&](AgentId id) {
      if (const Agent agent = world.agents.agent(id); agent.program != nullptr)
        listener->on_agent(world.interpreter.context, agent);
      return true;
    };
    if (!world.traced.is_selective()) {
      world.agents.directory.everyone().for_each(show);
      continue;
    }
    listener->on_others_left_out();
    for (const AgentId id : world.traced.ids()) show(id);
  }
}

}  // namespace stance::detail
