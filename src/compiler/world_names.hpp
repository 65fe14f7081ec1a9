// The names that a whole world shares: its agents, groups, events and conditions.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.hpp"
#include "base/name_table.hpp"
#include "import/draft.hpp"
#include "ir/code.hpp"

namespace stance::detail {

enum class CastKind { agent, group };

struct Vocabulary {
  NameTable<CastKind> cast;
  NameTable<Type> events;
  bool events_are_listed = false;
  NameTable<std::vector<std::string>> conditions;
};

Vocabulary read_vocabulary(const WorldDraft& world, Diagnostics& errors);

/// `int`, `float`, `bool` or `agent`.
std::optional<Type> basic_type(std::string_view name);

/// Events as a cell names them, and the type of their `value`. The type is unknown after an error.
struct WrittenSet {
  std::vector<Event> events;
  Type type = Type::unknown;
};

/// Checks the names of a set, which are parts of `cell`, and notes them in `code`.
WrittenSet read_event_set(const std::vector<std::string_view>& names, const Cell& cell, const Vocabulary& vocabulary,
                          Code& code, Diagnostics& errors);

}  // namespace stance::detail
