// Answers that a Machine would otherwise work out again on every call. Only a chart with no parallel state and no
// always row has any, and where there is none the stepper takes the long way.
#pragma once

#include <cstdint>
#include <vector>

#include "chart/key_table.hpp"

namespace stance::detail {

struct Program;

/// A change between two sibling states in which nothing runs but one C++ action.
struct Hop {
  Native::Run run = nullptr;  // null if there is no action
  const void* object = nullptr;
  StateIndex target = missing;  // `missing` if the event does more, or less, than such a change
  StateIndex parent = 0;
};

/// The `update` hooks of a leaf and of the global state, where a tick has no other row to try.
struct Updates {
  bool suffice = false;
  const NativeUse* global = nullptr;
  const NativeUse* own = nullptr;
};

struct Shortcuts {
  KeyTable events;               // to where the event's hops start
  std::vector<Hop> hops;         // for each event, by leaf
  std::vector<Updates> updates;  // by leaf
};

/// It points into the program.
Shortcuts find_shortcuts(const Program& program);

}  // namespace stance::detail
