// Names agents and values for the text format.
#include "agent_names.hpp"

#include <fmt/format.h>

#include <cmath>

#include "debug/world_details.hpp"
#include "text.hpp"

namespace stance::cli {

std::string AgentNames::of(AgentId agent) const { return printable(removed_.name_of(agent, world_.name(agent))); }

std::string AgentNames::text(const Value& value) const {
  if (const auto* number = std::get_if<std::int32_t>(&value)) return std::to_string(*number);
  if (const auto* number = std::get_if<float>(&value))
    return std::isnan(*number) ? "nan" : fmt::format("{:g}", *number);
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
  if (const auto* agent = std::get_if<AgentId>(&value)) return of(*agent);
  return printable(std::get<std::string_view>(value));
}

bool may_come_or_go(const World& world, std::string_view name) {
  return detail::is_listed_agent(world, name) && detail::agents_come_and_go(world);
}

}  // namespace stance::cli
