// Lets a Machine call its C++ hooks directly, where the IR has nothing else to do. The table is derived from the rules
// and from the planner's moves, so it adds no meaning of its own. It is empty for a chart that has parallel states or
// always rules, or that looks at agents.
#pragma once

#include "base/key_table.hpp"
#include "ir/program.hpp"

namespace stance::detail {

/// A hook with all that its call needs. Following the usual pointers would take longer than many hooks do.
struct DirectHook {
  Native::Run run = nullptr;  // null if there is no hook
  const void* object = nullptr;
  StateIndex state = 0;
  Slot locals = 0;  // any slot if the state has no locals
};

/// The `update` hooks of the global state and of an innermost state.
struct alignas(64) DirectTick {
  DirectHook global{};
  DirectHook own{};
  bool has_only_hooks = false;  // A tick has no other rule to try.
};

/// The instructions of a move that leaves one state, enters one state and runs only hooks, fused into one record.
struct DirectMove {
  DirectHook action{};
  StateIndex lane_after_exit = missing;
  StateIndex target = missing;  // `missing` if the move cannot be made directly
  Slot entry_time = missing;
  Slot from_stamp = missing;  // `missing` if the trail stays as it is
  Slot to_stamp = missing;
  DirectHook exit{};
  DirectHook enter{};
};

class DispatchTable {
 public:
  explicit DispatchTable(const Program& program);

  /// By innermost state.
  const DirectTick* ticks() const { return ticks_.data(); }

  /// The move that an event is sure to cause in this innermost state. Null if the interpreter must find out.
  const DirectMove* move_for(const Event& event, StateIndex leaf) const {
    return find(events_.find(key_of(event)), leaf);
  }

  /// The move that this innermost state's own hook asks for. Null if the interpreter must plan it.
  const DirectMove* move_to(const Target& target, StateIndex leaf) const {
    return !target.history && target.state < targets_.size() ? find(targets_[target.state], leaf) : nullptr;
  }

 private:
  const DirectMove* find(std::uint32_t first, StateIndex leaf) const {
    return first == missing || moves_[first + leaf].target == missing ? nullptr : &moves_[first + leaf];
  }

  std::vector<DirectTick> ticks_;
  KeyTable events_;                     // where the moves of each event start
  std::vector<std::uint32_t> targets_;  // where the moves to each state start
  std::vector<DirectMove> moves_;       // for each event and each target, by innermost state
};

}  // namespace stance::detail
