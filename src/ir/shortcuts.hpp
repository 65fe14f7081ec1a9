// Answers that a Machine would otherwise work out again on every call. Only a chart with no parallel state and no
// always row has any, and where there is none the stepper takes the long way.
#pragma once

#include <cstdint>
#include <vector>

#include "base/key_table.hpp"

namespace stance::detail {

struct Program;

/// A piece of C++ with all that its call needs at hand: following pointers would take longer than many a hook.
struct DirectCall {
  Native::Run run = nullptr;  // null if there is none
  const void* object = nullptr;
  StateIndex state = 0;
  std::uint32_t locals = 0;  // their slot, or any if the state has none
};

/// A change between two sibling states in which nothing runs but one C++ action.
struct Hop {
  DirectCall action{};
  StateIndex target = missing;  // `missing` if the event does more, or less, than such a change
  StateIndex parent = 0;
  // Slots.
  std::uint32_t source_stamp = 0;
  std::uint32_t target_stamp = 0;
  std::uint32_t target_since = 0;
};

/// The `update` hooks of a leaf and of the global state, where a tick has no other row to try.
struct Updates {
  DirectCall global{};
  DirectCall own{};
  bool suffice = false;
};

struct Shortcuts {
  KeyTable events;               // to where the event's hops start
  std::vector<Hop> hops;         // for each event, by leaf
  std::vector<Updates> updates;  // by leaf
};

Shortcuts find_shortcuts(const Program& program);

}  // namespace stance::detail
