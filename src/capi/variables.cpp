// Reads and writes the variables of agents, and those that they share.
#include "capi/hosted_world.hpp"
#include "runtime/lookup.hpp"

namespace stance::capi {
namespace {

void give_variables(const std::vector<Variable>& variables, LastingTexts& texts, std::vector<stance_value>& kept,
                    const stance_value** values, uint32_t* count) {
  to_c(variables, texts, kept);
  *values = kept.data();
  *count = detail::size_of(kept);
}

}  // namespace

extern "C" {

stance_result stance_agent_get(stance_world world, stance_agent agent, const char* name, stance_value* value) {
  return Call{__func__}
      .output(value, "value")
      .text(name, "name")
      .on(world, Access::read, [&](Call& call, HostedWorld& hosted) {
        if (!hosted.require_started(agent)) return;
        const detail::Agent view = hosted.runtime.agents.agent({agent});
        const Name variable{std::string_view{name}};
        if (const std::optional<Value> found = read_named(view, variable, detail::OptionAs::name, hosted.runtime)) {
          *value = to_c(*found, hosted.texts);
        } else if (view.program->symbols.contains(detail::function_key(name))) {
          call.fail(STANCE_ERROR_ARGUMENT, detail::quoted(name) + " is a formula, not a variable");
        } else {
          call.require_accepted(find_variable(*view.program, variable, hosted.runtime) != detail::missing);
        }
      });
}

stance_result stance_agent_set(stance_world world, stance_agent agent, const char* name, const stance_value* value) {
  return Call{__func__}
      .text(name, "name")
      .present(value != nullptr, "value")
      .on(world, Access::change, [&](Call& call, HostedWorld& hosted) {
        if (!hosted.require_agent(agent)) return;
        if (const std::optional<Value> given = from_c(*value, hosted))
          call.require_accepted(hosted.world.set(AgentId{agent}, std::string_view{name}, *given));
      });
}

stance_result stance_agent_variables(stance_world world, stance_agent agent, const stance_value** values,
                                     uint32_t* count) {
  return Call{__func__}
      .output(values, "values")
      .output(count, "count")
      .on(world, Access::read, [&](Call&, HostedWorld& hosted) {
        if (hosted.require_started(agent))
          give_variables(hosted.world.variables({agent}), hosted.texts, hosted.outputs.agent_variables, values, count);
      });
}

stance_result stance_shared_get(stance_world world, const char* name, stance_value* value) {
  return Call{__func__}
      .output(value, "value")
      .text(name, "name")
      .on(world, Access::read, [&](Call& call, HostedWorld& hosted) {
        const detail::SharedVariables& shared = hosted.runtime.shared;
        if (const std::uint32_t index = shared.find(std::string_view{name}); index != detail::missing) {
          *value = to_c(shared.get(index), hosted.texts);
          return;
        }
        detail::Suggestion suggestion{name};
        for (const Variable& variable : hosted.world.variables()) suggestion.consider(variable.name);
        call.fail(STANCE_ERROR_ARGUMENT, "unknown shared variable " + detail::quoted(name) + suggestion.text());
      });
}

stance_result stance_shared_set(stance_world world, const char* name, const stance_value* value) {
  return Call{__func__}
      .text(name, "name")
      .present(value != nullptr, "value")
      .on(world, Access::change, [&](Call& call, HostedWorld& hosted) {
        if (const std::optional<Value> given = from_c(*value, hosted))
          call.require_accepted(hosted.world.set(Name{std::string_view{name}}, *given));
      });
}

stance_result stance_shared_variables(stance_world world, const stance_value** values, uint32_t* count) {
  return Call{__func__}
      .output(values, "values")
      .output(count, "count")
      .on(world, Access::read, [&](Call&, HostedWorld& hosted) {
        give_variables(hosted.world.variables(), hosted.texts, hosted.outputs.shared_variables, values, count);
      });
}
}

}  // namespace stance::capi
