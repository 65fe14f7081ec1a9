// Decides what --only and --hide leave in the log of a run.
#include "log_filter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "console.hpp"

namespace stance::cli {
namespace {

// Names are compared as text, because the first records come while the world is still spawning its agents.
bool selects_agent(std::string_view selector, std::string_view name) {
  return detail::same_name(selector, "all") || detail::same_name(selector, name) ||
         detail::same_name(selector, without_member_number(name));
}

}  // namespace

std::string_view without_member_number(std::string_view name) {
  const std::size_t sign = name.rfind('#');
  return sign != std::string_view::npos && detail::is_digits(name.substr(sign + 1)) ? name.substr(0, sign) : name;
}

LogFilter::LogFilter(const RunCommand& command, const World& world)
    : command_(command), world_(world), shows_status_(!command.hide.contains("status")) {
  const std::map<std::string, Record::Type> types{{"enter", Record::Type::enter},
                                                  {"exit", Record::Type::exit},
                                                  {"say", Record::Type::say},
                                                  {"call", Record::Type::call},
                                                  {"receive", Record::Type::receive}};
  for (const auto& [name, type] : types) {
    if (command.hide.contains(name)) hidden_types_ |= 1U << static_cast<unsigned>(type);
  }
}

bool LogFilter::check_agents(Console& console) const {
  bool found = true;
  for (const std::string& selector : command_.only) {
    const std::vector<AgentId> agents = world_.agents();
    if (std::ranges::any_of(agents, [&](AgentId agent) { return selects_agent(selector, world_.name(agent)); }))
      continue;
    detail::Suggestion suggestion{selector};
    for (const AgentId agent : agents) suggestion.consider(without_member_number(world_.name(agent)));
    console.error(fmt::format("--only: there is no agent or group '{}'{}", selector, suggestion.text()));
    found = false;
  }
  return found;
}

std::vector<AgentId> LogFilter::agents() {
  std::vector<AgentId> shown = world_.agents();
  std::erase_if(shown, [this](AgentId agent) { return !shows(agent); });
  return shown;
}

bool LogFilter::shows(AgentId agent) {
  if (command_.only.empty()) return true;
  if (is_shown_.size() <= agent.number) is_shown_.resize(agent.number + std::size_t{1});
  std::optional<bool>& is_shown = is_shown_[agent.number];
  if (!is_shown) {
    const std::string name = world_.name(agent);
    is_shown = std::ranges::any_of(command_.only, [&](const std::string& only) { return selects_agent(only, name); });
  }
  return *is_shown;
}

}  // namespace stance::cli
