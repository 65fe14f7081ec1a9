// Describes agents for the page. None of these takes long, however many agents there are.
#pragma once

#include "studio/request.hpp"
#include "studio/target.hpp"

namespace stance::studio {

/// The agent must exist.
json agent_details_json(const Target& target, std::uint32_t id);
/// `followed` matters only for machines, since each has shared variables of its own.
json shared_variables_json(const Target& target, std::uint32_t followed);
json search_agents(const Target& target, std::string_view query, std::uint32_t from);
json map_json(const Target& target);

}  // namespace stance::studio
