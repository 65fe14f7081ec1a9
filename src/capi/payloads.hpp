// Converts between the values of the C API and what a message carries.
#pragma once

#include <optional>
#include <vector>

#include "capi/values.hpp"

namespace stance::capi {

/// Checks the values against the type of the event. Returns nothing after an error.
std::optional<Payload> payload_for(const Event& event, const std::vector<Variable>& values, const HostedWorld& world);

/// Appends the one value of a payload, or its fields, as this agent's chart names them.
void append_values(const Payload& payload, AgentId reader, HostedWorld& world, std::vector<stance_value>& values);

}  // namespace stance::capi
