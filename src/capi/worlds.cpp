// Creates, loads, steps and traces worlds.
#include "capi/hosted_world.hpp"
#include "stance/detail/floats.hpp"

namespace stance::capi {
extern "C" {

const char* stance_version() { return STANCE_VERSION; }

stance_result stance_world_create(const stance_world_options* options, stance_world* world) {
  stance_world_options given;
  return Call{__func__}.output(world, "world").options(options, given).seconds(given.rate, "rate").run([&](Call&) {
    constexpr std::size_t default_records = 1'000'000;
    WorldOptions wanted{.seed = given.seed};
    if (given.rate != 0) wanted.rate = given.rate;
    if (given.max_agents != 0) wanted.max_agents = given.max_agents;
    if (given.max_letters != 0) wanted.max_letters = given.max_letters;
    make_handle(std::make_shared<HostedWorld>(wanted, given.max_records != 0 ? given.max_records : default_records),
                *world);
  });
}

stance_result stance_world_destroy(stance_world world) {
  return Call{__func__}.on(world, Access::destroy,
                           [&](Call& call, HostedWorld&) { call.destroy<HostedWorld>(world, "world"); });
}

stance_result stance_world_load(stance_world world, stance_sheets sheets) {
  return Call{__func__}.on(world, Access::exclusive, [&](Call& call, HostedWorld& hosted) {
    const auto draft = call.find<const Draft>(sheets, "sheets");
    if (draft == nullptr) return;
    if (hosted.has_sheets()) {
      call.fail(STANCE_ERROR_NOT_ALLOWED, "this world has loaded already; reload it, or create another");
    } else if (const Result<Draft> bound = hosted.bindings.attach(*draft, Severity::error);
               call.accept(bound) && call.accept(hosted.world.load(*bound))) {
      hosted.bindings.warn_of_unused(hosted);
    }
  });
}

stance_result stance_world_reload(stance_world world, stance_sheets sheets, const stance_reload_options* options,
                                  const char** changes) {
  stance_reload_options given;
  return Call{__func__}
      .optional_output(changes)
      .options(options, given)
      .on(world, Access::exclusive, [&](Call& call, HostedWorld& hosted) {
        const auto draft = call.find<const Draft>(sheets, "sheets");
        if (draft == nullptr || !hosted.require_sheets()) return;
        const Result<Draft> bound = hosted.bindings.attach(*draft, Severity::warning);
        if (!call.accept(bound)) return;
        const Result<Changes> changed = hosted.world.reload(
            *bound, {.exits = given.run_exits ? Exits::run : Exits::skip, .spawn_new_rows = given.spawn_new_rows});
        if (call.accept(changed)) give_changes(*changed, hosted.outputs.reload_changes, changes);
      });
}

stance_result stance_world_step(stance_world world) {
  return Call{__func__}.on(world, Access::exclusive, [](Call&, HostedWorld& hosted) {
    hosted.written_columns.clear();
    if (hosted.require_sheets()) hosted.world.step();
  });
}

stance_result stance_world_get_info(stance_world world, const stance_world_info** info) {
  return Call{__func__}.output(info, "info").on(world, Access::read, [&](Call&, HostedWorld& hosted) {
    const World& state = hosted.world;
    const MailCounts mail = state.mail();
    hosted.outputs.info = {state.tick(),   state.rate(),       state.seed(),  mail.pending,
                           mail.delivered, mail.undeliverable, state.halted()};
    *info = &hosted.outputs.info;
  });
}

stance_result stance_trace_start(stance_world world, const stance_trace_options* options) {
  stance_trace_options given;
  Call checked{__func__};
  checked.options(options, given).optional_text(given.title, "title");
  checked.present(given.follow != nullptr || given.follow_count == 0, "follow");
  const std::span<const char* const> follow{given.follow, given.follow == nullptr ? 0 : given.follow_count};
  for (const char* name : follow) checked.text(name, "follow");
  return checked.on(world, Access::exclusive, [&](Call&, HostedWorld& hosted) {
    hosted.world.forget(hosted.tracer_id);
    hosted.tracer_id = hosted.world.observe(hosted.tracer.emplace(
        TracerOptions{.title = given.title == nullptr ? "" : given.title, .follow = {follow.begin(), follow.end()}}));
  });
}

stance_result stance_trace_json(stance_world world, const char** json) {
  return Call{__func__}.output(json, "json").on(world, Access::exclusive, [&](Call& call, HostedWorld& hosted) {
    if (hosted.tracer) {
      hosted.outputs.trace = hosted.tracer->json();
      *json = hosted.outputs.trace.c_str();
    } else {
      call.fail(STANCE_ERROR_NOT_ALLOWED, "no trace has been started");
    }
  });
}

stance_result stance_trace_stop(stance_world world) {
  return Call{__func__}.on(world, Access::exclusive,
                           [](Call&, HostedWorld& hosted) { hosted.world.forget(hosted.tracer_id); });
}
}
}  // namespace stance::capi
