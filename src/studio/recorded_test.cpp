#include "studio/recorded_test.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "studio/recent_history.hpp"
#include "studio/target.hpp"
#include "testing/test_sheet.hpp"

namespace stance::studio {
namespace {

// Steps the world, and expects each of the first changes of state on its tick.
void step_to(std::int64_t goal, World& world, std::size_t& changes_left, detail::TestSheet& sheet) {
  std::vector<AgentId> changed;
  const ObserverId observer = changes_left == 0 ? ObserverId{} : world.on_change([&](const Record& record) {
    if (changed.size() < changes_left && std::ranges::count(changed, record.agent) == 0)
      changed.push_back(record.agent);
  });
  while (world.tick() < goal && !world.halted()) {
    world.step();
    for (const AgentId agent : std::exchange(changed, {})) {
      --changes_left;
      std::string condition;
      for (const std::string_view state : world.states(agent))
        condition += fmt::format("{}in({})", condition.empty() ? "" : " and ", state);
      if (!condition.empty())
        sheet.rows.push_back({.at = std::to_string(world.tick()), .agent = world.name(agent), .expect = condition});
    }
  }
  world.forget(observer);
}

}  // namespace

std::string recorded_test(const World& played, const Draft& sheets, const std::vector<UserAction>& actions) {
  constexpr std::size_t most_changes = 40;
  detail::TestSheet sheet{"What was played in the studio. A row with 'after' comes between that tick and the next."};
  sheet.start_as(detail::tables_of(sheets), played);
  // The page runs tests at its present rate, so even the default one is written.
  if (played.rate() == WorldOptions{}.rate) sheet.constants.push_back({"(rate)", fmt::to_string(played.rate())});
  WorldOptions options = limited_world(played.rate(), played.seed());
  options.report = [](const Diagnostic& /*seen already*/) {};
  World again{options};
  const bool is_small = played.agents().size() <= RecentHistory::few_agents;
  const bool has_changes =
      std::ranges::any_of(actions, [](const UserAction& action) { return action.change != nullptr; });
  const bool repeats = (is_small || has_changes) && again.load(sheets);
  std::size_t changes_left = is_small ? most_changes : 0;

  std::string end = std::to_string(played.tick());
  for (const auto& [tick, agent, event, value, action, change, is_reload] : actions) {
    if (tick > played.tick()) break;
    if (change && !is_reload)
      sheet.comment += fmt::format(" What {} was set to on tick {} is left out, since no row can say it.", agent, tick);
    if (change) continue;
    if (repeats) step_to(tick, again, changes_left, sheet);
    if (repeats && !again.input({agent, event, value, action})) continue;
    sheet.rows.push_back({"after " + std::to_string(tick), agent, event, value, action});
    if (tick == played.tick()) end = sheet.rows.back().at;
  }
  if (repeats) step_to(played.tick(), again, changes_left, sheet);
  for (const auto& [agent, condition] : detail::describe_present(repeats ? again : played))
    sheet.rows.push_back({.at = end, .agent = agent, .expect = condition});
  return sheet.csv();
}

}  // namespace stance::studio
