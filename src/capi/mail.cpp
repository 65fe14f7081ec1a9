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

// Returns false after an error.
bool require_listed(const EventSet& events, const HostedWorld& hosted) {
  const detail::WorldNames& names = *hosted.runtime.drafts.back()->compiled.world_names;
  for (const Event& event : events) {
    if (!names.events_are_listed || names.type_of(event) != nullptr) continue;
    const std::string name = event.name();
    return hosted.call->fail(
        STANCE_ERROR_ARGUMENT,
        "unknown event " + detail::quoted(name) +
            detail::Suggestion{name}.consider_all(names.events.names()).text("; add it to the events table"));
  }
  return true;
}

// `group` is null for a letter to `agent`.
stance_result send_letter(Call& checked, stance_world world, stance_agent agent, const char* group, const char* events,
                          const stance_send_options* options) {
  stance_send_options given;
  checked.text(events, "events").options(options, given).seconds(given.after, "after");
  checked.present(given.values != nullptr || given.value_count == 0, "values");
  return checked.on(world, Access::change, [&](Call& call, HostedWorld& hosted) {
    if (!hosted.require_sheets() || !has_had(hosted, given.from) || !has_had(hosted, agent)) return;
    if (group != nullptr && !hosted.require_group(group)) return;
    const std::optional<EventSet> set = read_events(events, call);
    if (!set || !require_listed(*set, hosted)) return;
    const std::optional<std::vector<Variable>> values = from_c(given.values, given.value_count, hosted);
    if (!values) return;
    const Recipient to = group != nullptr ? Recipient{group} : Recipient{AgentId{agent}};
    if (const std::optional<Payload> payload = payload_for(*set->begin(), *values, hosted))
      hosted.world.send(to, *set, {.after = given.after, .with = *payload, .from = {given.from}});
  });
}

}  // namespace

extern "C" {

stance_result stance_agent_send(stance_world world, stance_agent to, const char* events,
                                const stance_send_options* options) {
  Call checked{__func__};
  return send_letter(checked, world, to, nullptr, events, options);
}

stance_result stance_group_send(stance_world world, const char* to, const char* events,
                                const stance_send_options* options) {
  Call checked{__func__};
  return send_letter(checked.text(to, "to"), world, 0, to, events, options);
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
