// Groups, and the own time of agents and groups.
#include "capi/hosted_world.hpp"

namespace stance::capi {
extern "C" {

stance_result stance_group_join(stance_world world, const char* group, stance_agent agent) {
  return Call{__func__}.text(group, "group").on(world, Access::change, [&](Call& call, HostedWorld& hosted) {
    if (!hosted.require_agent(agent)) return;
    call.require_accepted(hosted.world.join({agent}, group), [&] {
      return "no agent can join " + detail::quoted(group) + ", because that is empty, 'all' or the name of an agent";
    });
  });
}

stance_result stance_group_leave(stance_world world, const char* group, stance_agent agent) {
  return Call{__func__}.text(group, "group").on(world, Access::change, [&](Call& call, HostedWorld& hosted) {
    if (!hosted.require_agent(agent)) return;
    hosted.world.leave({agent}, group);
    call.require_accepted(!detail::same_name(group, "all"), [] { return std::string{"no agent can leave 'all'"}; });
  });
}

stance_result stance_group_members(stance_world world, const char* group, const stance_agent** agents,
                                   uint32_t* count) {
  return Call{__func__}
      .output(agents, "agents")
      .output(count, "count")
      .text(group, "group")
      .on(world, Access::read, [&](Call&, HostedWorld& hosted) {
        std::vector<stance_agent>& members = hosted.outputs.members;
        members.clear();
        for (const AgentId member : hosted.world.agents(group)) members.push_back(member.number);
        *agents = members.data();
        *count = detail::size_of(members);
      });
}

stance_result stance_agent_set_timescale(stance_world world, stance_agent agent, double scale) {
  return Call{__func__}.on(world, Access::change, [&](Call&, HostedWorld& hosted) {
    if (hosted.require_started(agent)) hosted.world.set_timescale(AgentId{agent}, scale);
  });
}

stance_result stance_agent_freeze(stance_world world, stance_agent agent, double seconds) {
  return Call{__func__}.on(world, Access::change, [&](Call&, HostedWorld& hosted) {
    if (hosted.require_started(agent)) hosted.world.freeze(AgentId{agent}, seconds);
  });
}

stance_result stance_agent_frozen(stance_world world, stance_agent agent, bool* is_frozen) {
  return Call{__func__}.output(is_frozen, "is_frozen").on(world, Access::read, [&](Call&, HostedWorld& hosted) {
    *is_frozen = hosted.require_agent(agent) && hosted.world.frozen({agent});
  });
}

stance_result stance_group_set_timescale(stance_world world, const char* group, double scale) {
  return Call{__func__}.text(group, "group").on(world, Access::change, [&](Call& call, HostedWorld& hosted) {
    if (hosted.require_group(group)) call.require_accepted(hosted.world.set_timescale(group, scale));
  });
}

stance_result stance_group_freeze(stance_world world, const char* group, double seconds) {
  return Call{__func__}.text(group, "group").on(world, Access::change, [&](Call& call, HostedWorld& hosted) {
    if (hosted.require_group(group)) call.require_accepted(hosted.world.freeze(group, seconds));
  });
}
}

}  // namespace stance::capi
