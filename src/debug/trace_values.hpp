// Writes the values of the language as JSON, in the form in which a reader sees them.
#pragma once

#include <span>
#include <stance/world.hpp>
#include <string>
#include <vector>

#include "debug/json.hpp"
#include "debug/removed_names.hpp"
#include "runtime/values.hpp"

namespace stance::detail {

struct MessageFields;

/// Gives a message's fields the names of the list that has the same tags. It is empty if there is no such list.
std::vector<Variable> named_fields(const MessageFields& fields, std::span<const FieldList> lists);

struct ValueWriter {
  const Host& host;
  const RemovedNames& removed;
  std::span<const FieldList> field_lists;

  /// A removed agent keeps the name that it had.
  std::string name_of(AgentId agent) const { return removed.name_of(agent, host.name_of(agent)); }
  std::string text(const Value& value) const;
  /// Numbers and booleans stay as they are. Agents, options and numbers that are not finite become text.
  std::string json(const Value& value) const;

  /// Returns an object such as {"fields":"amount = 3, knock = 1.5"}. It is empty if the message has no fields.
  std::string fields_json(const IncomingMessage& message) const;
  /// Returns null if the message has no value, or holds a struct of the game. A sheet's message with no `with` carries
  /// the int 0, so that value counts only if `is_written`.
  std::string message_json(const IncomingMessage& message, bool is_written) const;
};

}  // namespace stance::detail
