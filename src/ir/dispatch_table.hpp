// For each innermost state, what a tick or an event leads to, where that is known ahead. A Machine looks here first, so
// that it need not search the rules. The table is empty for a chart with parallel states or always rules.
#pragma once

#include "base/key_table.hpp"
#include "ir/program.hpp"

namespace stance::detail {

struct DispatchTable {
  /// A hook with all that its call needs. Following the usual pointers would take longer than many hooks do.
  struct Hook {
    Native::Run run = nullptr;  // null if there is no hook
    const void* object = nullptr;
    StateIndex state = 0;
    Slot locals = 0;  // any slot if the state has no locals
  };

  /// The `update` hooks of the global state and of the innermost state.
  struct Tick {
    Hook global{};
    Hook own{};
    bool is_whole = false;  // A tick has no other rule to try.
  };

  explicit DispatchTable(const Program& program);

  /// The move that an event with this key is sure to cause in this state. Null if the rules must be tried.
  const Move* move_for(std::uint64_t key, StateIndex leaf) const {
    const std::uint32_t first = events.find(key);
    return first == missing ? nullptr : moves[first + leaf];
  }

  std::vector<Tick> ticks;         // by state
  KeyTable events;                 // where each event's moves start
  std::vector<const Move*> moves;  // for each event, by state
};

}  // namespace stance::detail
