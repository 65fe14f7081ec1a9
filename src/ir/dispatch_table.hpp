// Lets a Machine tick, and take simple events, without the interpreter. It calls C++ hooks directly where the IR has
// nothing else to do, and otherwise runs a Routine. The table is derived from the rules and from the planner's moves,
// so it adds no meaning of its own. It is empty for a chart that has parallel states, or that looks at agents.
#pragma once

#include "base/key_table.hpp"
#include "ir/program.hpp"
#include "ir/routine.hpp"

namespace stance::detail {

/// A hook with all that its call needs. Following the usual pointers would take longer than many hooks do.
struct DirectHook {
  Native::Run run = nullptr;  // null if there is no hook
  const void* object = nullptr;
  StateIndex state = 0;
  std::uint32_t locals = 0;  // their offset among the words, in bytes
};

struct MachineRoutine : Routine {
  MachineKernel compiled = nullptr;
  std::vector<Location> arguments{};  // for `compiled`
};

struct DirectTick;

/// The instructions of a move that leaves one state, enters one state and runs only hooks, fused into one record.
struct DirectMove {
  DirectHook action{};
  StateIndex lane_after_exit = missing;
  StateIndex target = missing;            // `missing` if the move cannot be made directly
  const DirectTick* next_tick = nullptr;  // of the target
  // These three are offsets among a Machine's slots, in bytes.
  std::uint32_t lane = 0;
  std::uint32_t entry_time = 0;
  std::uint32_t stamps = missing;  // `missing` if the trail stays as it is
  std::uint32_t from_stamp = 0;
  std::uint32_t to_stamp = 0;
  std::uint32_t stamp_count = 0;
  DirectHook exit{};
  DirectHook enter{};
};

/// How an innermost state ticks, and how it is left. If it has neither only hooks nor a routine, the interpreter ticks
/// it.
struct alignas(64) DirectTick {
  DirectHook global{};  // These two are `update` hooks.
  DirectHook own{};
  const MachineRoutine* routine = nullptr;
  MachineKernel plain_kernel = nullptr;  // the routine's, if that neither performs nor uses floats
  const Location* arguments = nullptr;
  bool has_only_hooks = false;  // A tick has no other rule to try.
  std::span<const DirectMove> moves_by_target{};
  const DirectMove* moves_by_event = nullptr;  // by the numbers in DispatchTable::events

  /// The move that this state's own hook asks for. Null if the interpreter must plan it.
  const DirectMove* move_to(const Decision& decision) const {
    const bool is_listed = decision.kind == Decision::Kind::go && decision.state < moves_by_target.size();
    return is_listed ? if_direct(moves_by_target[decision.state]) : nullptr;
  }

  /// The move that an event is sure to cause. Null if the interpreter must find out.
  const DirectMove* move_for(const KeyTable& events, const Event& event) const {
    const std::uint32_t number = events.find(key_of(event));
    return number == missing ? nullptr : if_direct(moves_by_event[number]);
  }

 private:
  static const DirectMove* if_direct(const DirectMove& move) { return move.target == missing ? nullptr : &move; }
};

DirectHook direct_hook(const Program& program, std::uint32_t native);

class DispatchTable {
 public:
  explicit DispatchTable(const Program& program);
  DispatchTable(const DispatchTable&) = delete;
  DispatchTable& operator=(const DispatchTable&) = delete;
  ~DispatchTable() = default;

  /// By innermost state.
  const DirectTick* ticks() const { return ticks_.data(); }
  std::span<const MachineRoutine> routines() const { return routines_; }
  /// Whether it has routines, and all of them were found as generated C++.
  bool is_compiled() const;

  const KeyTable& events() const { return events_; }

 private:
  void add_moves_by_target(const Program& program);
  void add_moves_by_event(const Program& program);
  void add_routines(const Program& program);

  std::vector<DirectTick> ticks_;
  std::vector<MachineRoutine> routines_;
  KeyTable events_;
  std::vector<DirectMove> moves_by_target_;
  std::vector<DirectMove> moves_by_event_;
};

}  // namespace stance::detail
