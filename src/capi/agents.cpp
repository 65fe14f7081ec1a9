// Spawns and removes agents, and gives their names and states.
#include "capi/hosted_world.hpp"
#include "stance/context.hpp"

namespace stance::capi {
namespace {

static_assert(static_cast<int>(Status::absent) == STANCE_ABSENT &&
              static_cast<int>(Status::running) == STANCE_RUNNING &&
              static_cast<int>(Status::finished) == STANCE_FINISHED &&
              static_cast<int>(Status::stopped) == STANCE_STOPPED);

// Returns `none` after an error.
AgentId spawn_row_or_chart(HostedWorld& hosted, std::string_view source, std::string_view name,
                           const SpawnOptions& options) {
  const detail::WorldProgram& compiled = hosted.runtime.drafts.back()->compiled;
  const detail::NameTable<std::string>& rows = compiled.world_names->counted_rows;
  if (rows.contains(source) && name.empty()) return hosted.world.spawn(source, options);
  detail::Suggestion suggestion{source};
  for (const detail::WorldProgram::Chart& chart : compiled.charts) {
    suggestion.consider(chart.program->name);
    if (!detail::same_name(chart.program->name, source)) continue;
    const detail::AnyOwner no_owner;
    const detail::command::SpawnArguments arguments{chart.program, no_owner, name, options};
    AgentId id;
    hosted.runtime.submit({{}, detail::command::Spawn{&arguments, &id}});
    return id;
  }
  hosted.call->fail(STANCE_ERROR_ARGUMENT,
                    rows.contains(source)
                        ? "an agent of the row " + detail::quoted(source) + " is named after it; leave out the name"
                        : "no chart, and no row of the agents table that has a count, is called " +
                              detail::quoted(source) + suggestion.consider_all(rows.names()).text());
  return {};
}

}  // namespace

extern "C" {

stance_result stance_agent_spawn(stance_world world, const char* row_or_chart, const stance_spawn_options* options,
                                 stance_agent* agent) {
  stance_spawn_options given;
  Call checked{__func__};
  checked.output(agent, "agent").text(row_or_chart, "row_or_chart").options(options, given);
  checked.optional_text(given.state, "state").optional_text(given.name, "name");
  checked.present(given.variables != nullptr || given.variable_count == 0, "variables");
  return checked.on(world, Access::change, [&](Call& call, HostedWorld& hosted) {
    const std::optional<std::vector<Variable>> starts = from_c(given.variables, given.variable_count, hosted);
    if (!starts || !hosted.require_sheets()) return;
    const SpawnOptions wanted{.entry = given.state == nullptr ? "" : given.state, .starts = *starts};
    *agent = spawn_row_or_chart(hosted, row_or_chart, given.name == nullptr ? "" : given.name, wanted).number;
    call.require_accepted(*agent != 0);
  });
}

stance_result stance_agent_remove(stance_world world, stance_agent agent, bool run_exits) {
  return Call{__func__}.on(world, Access::change, [&](Call&, HostedWorld& hosted) {
    if (hosted.require_agent(agent)) hosted.world.remove({agent}, run_exits ? Exits::run : Exits::skip);
  });
}

stance_result stance_agent_find(stance_world world, const char* name, stance_agent* agent) {
  return Call{__func__}
      .output(agent, "agent")
      .text(name, "name")
      .on(world, Access::read, [&](Call&, HostedWorld& hosted) { *agent = hosted.world.find(name).number; });
}

stance_result stance_agent_name(stance_world world, stance_agent agent, const char** name) {
  return Call{__func__}.output(name, "name").on(world, Access::read, [&](Call&, HostedWorld& hosted) {
    hosted.outputs.agent_name = hosted.world.name({agent});
    *name = hosted.outputs.agent_name.c_str();
  });
}

stance_result stance_agent_status(stance_world world, stance_agent agent, stance_status* status) {
  return Call{__func__}.output(status, "status").on(world, Access::read, [&](Call&, HostedWorld& hosted) {
    *status = static_cast<stance_status>(hosted.world.status({agent}));
  });
}

stance_result stance_agent_state(stance_world world, stance_agent agent, const char** path) {
  return Call{__func__}.output(path, "path").on(world, Access::read, [&](Call&, HostedWorld& hosted) {
    if (hosted.require_started(agent)) *path = hosted.texts.keep(hosted.world.current({agent}));
  });
}

stance_result stance_agent_states(stance_world world, stance_agent agent, const char* const** paths, uint32_t* count) {
  return Call{__func__}
      .output(paths, "paths")
      .output(count, "count")
      .on(world, Access::read, [&](Call&, HostedWorld& hosted) {
        if (!hosted.require_started(agent)) return;
        std::vector<const char*>& kept = hosted.outputs.state_paths;
        kept.clear();
        for (const std::string_view path : hosted.world.states({agent})) kept.push_back(hosted.texts.keep(path));
        *paths = kept.data();
        *count = detail::size_of(kept);
      });
}

stance_result stance_agent_in(stance_world world, stance_agent agent, const char* state, bool* is_in) {
  return Call{__func__}
      .output(is_in, "is_in")
      .text(state, "state")
      .on(world, Access::read, [&](Call&, HostedWorld& hosted) {
        *is_in = hosted.require_started(agent) && hosted.world.in({agent}, std::string_view{state});
      });
}

stance_result stance_agent_go(stance_world world, stance_agent agent, const char* state) {
  return Call{__func__}.text(state, "state").on(world, Access::change, [&](Call& call, HostedWorld& hosted) {
    if (!hosted.require_agent(agent)) return;
    const Name target{std::string_view{state}};
    const Status status = hosted.world.status({agent});
    if (hosted.hook != nullptr && Context<>{*hosted.hook}.self().number == agent) {
      call.require_accepted(Context<>{*hosted.hook}.go(target));
    } else if (status == Status::finished || status == Status::stopped) {
      call.fail(STANCE_ERROR_NOT_ALLOWED,
                "the agent " + detail::quoted(hosted.world.name({agent})) + " no longer runs");
    } else {
      call.require_accepted(hosted.world.go({agent}, target));
    }
  });
}
}

}  // namespace stance::capi
