// Implements the prompt's commands that look at earlier ticks: `why` and `back`.
#include "history_commands.hpp"

#include <fmt/format.h>

#include <limits>
#include <nlohmann/json.hpp>

#include "agent_names.hpp"
#include "console.hpp"
#include "debug/world_details.hpp"
#include "inspection/outputs.hpp"
#include "text.hpp"
#include "ticks.hpp"

namespace stance::cli {
namespace {

constexpr std::size_t max_explained_agents = 5;

// Returns the names that `why` is asked about. If there are none or too many, reports an error and returns none.
std::vector<std::string> agents_to_explain(std::string_view who, const World& world, Console& console) {
  if (const AgentId agent = world.find(who)) return {world.name(agent)};
  if (may_come_or_go(world, who)) return {std::string{who}};
  const std::vector<AgentId> agents = world.agents(who.empty() ? "all" : who);
  std::vector<std::string> names;
  if (agents.empty() && (who.empty() || detail::is_listed_group(world, who))) {
    console.error(fmt::format("the group '{}' has no agents now; name one that it had", who.empty() ? "all" : who));
  } else if (agents.empty()) {
    console.error(fmt::format("no agent or group is named '{}'; show lists them", who));
  } else if (agents.size() > max_explained_agents) {
    console.error(fmt::format("that is {}; name one, as in 'why {}'", counted(agents.size(), "agent"),
                              world.name(agents.front())));
  } else {
    for (const AgentId agent : agents) names.push_back(world.name(agent));
  }
  return names;
}

}  // namespace

void explain_tick(std::string_view argument, Session& session, Console& console) {
  const World& world = session.world();
  const RunHistory& history = session.history();
  const std::size_t at = world.find(argument) ? std::string_view::npos : argument.rfind('@');
  // A trace counts a typed input as the start of the next tick.
  const std::int64_t latest = world.tick() + (history.has_new_input() ? 1 : 0);
  const std::optional<std::int64_t> tick =
      at == std::string_view::npos ? latest : parse_ticks(trim(argument.substr(at + 1)), world.rate());
  if (!tick) {
    return console.error(
        fmt::format("why takes an agent and perhaps a tick or a time, such as gus@24 or gus@2.5s, not '{}'", argument));
  }
  if (*tick > latest)
    return console.error(fmt::format("tick {} has not run yet; this is tick {}", *tick, world.tick()));
  if (*tick < history.first_traceable_tick()) {
    return console.error(fmt::format("tick {} ran before the last load or reload; why can explain ticks from {} on",
                                     *tick, history.first_traceable_tick()));
  }

  const std::vector<std::string> names = agents_to_explain(trim(argument.substr(0, at)), world, console);
  std::vector<Tracer> tracers;
  tracers.reserve(names.size());
  for (const std::string& name : names) {
    tracers.emplace_back(TracerOptions{.follow = {name}, .max_bytes = std::numeric_limits<std::size_t>::max()});
  }
  if (tracers.empty()) return;
  history.trace(*tick, tracers);
  if (*tick > world.tick()) {
    session.write_answer(
        fmt::format("What you typed is the start of tick {}. The rest of that tick has not run yet.\n", *tick));
  }
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::optional<std::string> answer =
        explanation(nlohmann::json::parse(tracers[index].json()), names[index], *tick, console.output());
    if (!answer) return console.error(fmt::format("tick {} could not be recorded", *tick));
    session.write_answer(*answer);
  }
}

void step_back(std::string_view argument, Session& session, Console& console) {
  const std::int64_t now = session.world().tick();
  const std::int64_t first = session.history().first_tick();
  const std::optional<std::int64_t> ticks = argument.empty() ? 1 : parse_ticks(argument, session.world().rate());
  if (!ticks) {
    return console.error(fmt::format("back takes ticks or a time, such as 30, 2s or 250ms, not '{}'", argument));
  }
  const bool is_too_far = *ticks > now - first;
  const std::int64_t tick = is_too_far ? first : now - *ticks;
  if (!session.go_back(tick, /*keep_inputs=*/!is_too_far && *ticks > 0)) return;
  const std::string_view limit = !is_too_far  ? ""
                                 : first == 0 ? ", which is the first"
                                              : ", which is the first since the last load or reload";
  console.write_stderr(fmt::format("stance: back at tick {}{}\n", tick, limit));
}

}  // namespace stance::cli
