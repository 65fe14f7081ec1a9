// Compiles the tables whose names a whole world shares: its agents, groups, events and conditions.
#pragma once

#include "compiler/code_builder.hpp"

namespace stance::detail {

WorldNames read_world_names(const WorldDraft& world, Diagnostics& errors);

/// The type that `int`, `float`, `bool` or `agent` names.
std::optional<Type> basic_type(std::string_view name);

/// A set of events, and the type of its `value`. The type is unknown after an error.
struct TypedEvents {
  std::vector<Event> events;
  Type type = Type::unknown;
};

/// Checks the names of a set of events, which are parts of the builder's cell, and lists them in its code.
TypedEvents check_events(const std::vector<std::string_view>& names, const CodeBuilder& builder);

}  // namespace stance::detail
