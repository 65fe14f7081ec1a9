// Decides what --only and --hide leave in the log of a run.
#include "log_filter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>

#include "agent_names.hpp"
#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "console.hpp"
#include "debug/world_details.hpp"

namespace stance::cli {

std::string_view without_member_number(std::string_view name) {
  const std::size_t sign = name.rfind('#');
  return sign != std::string_view::npos && detail::is_digits(name.substr(sign + 1)) ? name.substr(0, sign) : name;
}

LogFilter::LogFilter(const RunCommand& command, const World& world)
    : command_(command), world_(world), shows_status_(!command.hide.contains("status")) {
  const std::map<std::string, Record::Type> types{{"enter", Record::Type::enter},     {"exit", Record::Type::exit},
                                                  {"say", Record::Type::say},         {"call", Record::Type::call},
                                                  {"receive", Record::Type::receive}, {"spawn", Record::Type::spawn},
                                                  {"remove", Record::Type::remove}};
  for (const auto& [name, type] : types) {
    if (command.hide.contains(name)) hidden_types_ |= 1U << static_cast<unsigned>(type);
  }
}

bool LogFilter::check_agents(Console& console) const {
  bool found = true;
  for (const std::string& selector : command_.only) {
    const std::vector<AgentId> agents = world_.agents();
    if (detail::same_name(selector, "all") || detail::is_listed_group(world_, selector) ||
        may_come_or_go(world_, selector) ||
        std::ranges::any_of(agents, [&](AgentId agent) { return selects(selector, agent); }))
      continue;
    detail::Suggestion suggestion{selector};
    for (const AgentId agent : agents) suggestion.consider(without_member_number(world_.name(agent)));
    const std::vector<std::string> rows = detail::spawned_rows(world_);
    suggestion.consider_all(rows);
    console.error(fmt::format("--only: there is no agent or group '{}'{}", selector, suggestion.text()));
    found = false;
  }
  return found;
}

std::vector<Variable> LogFilter::shared_variables() const {
  return command_.hide.contains("shared") ? std::vector<Variable>{} : world_.variables();
}

std::vector<AgentId> LogFilter::agents() {
  std::vector<AgentId> shown = world_.agents();
  std::erase_if(shown, [this](AgentId agent) { return !shows(agent); });
  return shown;
}

bool LogFilter::shows(const Record& record) {
  // After the run has gone back, a newcomer may get the id that another had.
  if (record.type == Record::Type::spawn && !command_.only.empty()) choice_for(record.agent) = {};
  return !hides(record.type) && shows(record.agent);
}

bool LogFilter::shows(AgentId agent) {
  if (command_.only.empty()) return true;
  Choice& choice = choice_for(agent);
  if (choice.agent != agent)
    choice = {agent, std::ranges::any_of(command_.only, [&](const std::string& only) { return selects(only, agent); })};
  return choice.is_shown;
}

bool LogFilter::selects(std::string_view selector, AgentId agent) const {
  const std::string name = world_.name(agent);
  return detail::same_name(selector, name) || detail::same_name(selector, without_member_number(name)) ||
         detail::is_in_group(world_, agent, selector);
}

LogFilter::Choice& LogFilter::choice_for(AgentId agent) {
  constexpr std::size_t most_choices = std::size_t{1} << 20;
  const std::size_t index = agent.number % most_choices;
  if (choices_.size() <= index) choices_.resize(index + 1);
  return choices_[index];
}

}  // namespace stance::cli
