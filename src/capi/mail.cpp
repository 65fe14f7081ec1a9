// Sends, cancels and delivers mail.
#include "capi/hosted_world.hpp"
#include "capi/payloads.hpp"

namespace stance::capi {
namespace {

// Returns nothing after an error. The events are views of the text.
std::optional<EventSet> read_events(std::string_view text, Call& call) {
  const std::vector<std::string_view> names = detail::split(text, '+');
  const auto is_wrong = [](std::string_view name) {
    return detail::trim(name).empty() || name.size() > detail::limits::name_bytes;
  };
  if (names.empty() || names.size() > EventSet::capacity || std::any_of(names.begin(), names.end(), is_wrong)) {
    call.fail(STANCE_ERROR_ARGUMENT, detail::quoted(text) + " is not an event, or up to " +
                                         std::to_string(EventSet::capacity) + " events with '+' between them");
    return std::nullopt;
  }
  EventSet events;
  for (const std::string_view name : names) events.add(detail::trim(name));
  return events;
}

bool has_had(const HostedWorld& hosted, stance_agent agent) {
  return agent <= hosted.runtime.agents.directory.last_id() || hosted.require_agent(agent);
}

stance_result send_letter(Call& checked, stance_world world, const Recipient& to, const char* events,
                          const stance_send_options* options) {
  stance_send_options given;
  checked.text(events, "events").options(options, given).seconds(given.delay, "delay");
  checked.present(given.values != nullptr || given.value_count == 0, "values");
  return checked.on(world, Access::change, [&](Call& call, HostedWorld& hosted) {
    if (!hosted.require_sheets() || !has_had(hosted, given.from) || !has_had(hosted, to.id.number)) return;
    const std::optional<EventSet> set = read_events(events, call);
    const auto values = set ? from_c(given.values, given.value_count, hosted) : std::nullopt;
    if (!set || !values) return;
    if (const std::optional<Payload> payload = payload_for(*set->begin(), *values, hosted))
      hosted.world.send(to, *set, {.after = given.delay, .with = *payload, .from = {given.from}});
  });
}

}  // namespace

extern "C" {

stance_result stance_agent_send(stance_world world, stance_agent to, const char* events,
                                const stance_send_options* options) {
  Call checked{__func__};
  return send_letter(checked, world, AgentId{to}, events, options);
}

stance_result stance_group_send(stance_world world, const char* to, const char* events,
                                const stance_send_options* options) {
  Call checked{__func__};
  return send_letter(checked.text(to, "to"), world, to == nullptr ? "" : to, events, options);
}

stance_result stance_world_cancel(stance_world world, const char* events, stance_agent from) {
  return Call{__func__}.text(events, "events").on(world, Access::change, [&](Call& call, HostedWorld& hosted) {
    if (!has_had(hosted, from)) return;
    if (const std::optional<EventSet> set = read_events(events, call)) hosted.world.cancel(*set, {from});
  });
}

stance_result stance_world_deliver(stance_world world) {
  return Call{__func__}.on(world, Access::exclusive, [](Call&, HostedWorld& hosted) { hosted.world.deliver(); });
}
}

}  // namespace stance::capi
