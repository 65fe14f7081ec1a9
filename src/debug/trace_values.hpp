// Writes the values of the language as JSON, in the form in which a reader sees them.
#pragma once

#include <cmath>
#include <string>

#include "base/floats.hpp"
#include "debug/json.hpp"
#include "runtime/values.hpp"

namespace stance::detail {

/// Numbers and booleans stay as they are. Agents, options and numbers that are not finite become text.
inline std::string printable_json(const Value& value, const Host& host) {
  const auto* real = std::get_if<float>(&value);
  if (real != nullptr && is_finite(*real)) return json_real(*real);
  std::string text;
  append_text(value, host, text);
  return std::holds_alternative<std::int32_t>(value) || std::holds_alternative<bool>(value) ? text : json_text(text);
}

/// Returns null if the message has no value, or holds a struct of the game. A sheet's message with no `with` carries
/// the int 0, so that value counts only if `is_written`.
inline std::string message_value_json(const IncomingMessage& message, bool is_written, const Host& host) {
  if (message.payload == nullptr && message.type == Type::integer && message.value == 0 && !is_written) return "null";
  const Payload payload = message.payload != nullptr ? *message.payload : to_payload(message.type, message.value);
  if (const auto whole = payload.get<std::int32_t>()) return printable_json(*whole, host);
  if (const auto real = payload.get<float>()) return printable_json(*real, host);
  if (const auto truth = payload.get<bool>()) return printable_json(*truth, host);
  if (const auto agent = payload.get<AgentId>()) return printable_json(*agent, host);
  return "null";
}

}  // namespace stance::detail
