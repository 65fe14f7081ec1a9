// What batches need to know about a chart. It is worked out once, from the effects in the table of operations.
#pragma once

#include "ir/program.hpp"

namespace stance::detail {

/// What must happen before an agent in a state has anything to do on a tick. Each includes the ones before it.
enum class WakeCondition : std::uint8_t {
  timer,       // One of its timers is reached, if it has any.
  write,       // A variable is written, since the state has always rules.
  every_tick,  // Nothing needs to happen, since it has work on every tick.
};

/// The slots that some work touches, in ascending order.
struct Footprint {
  std::vector<Slot> words;
  std::vector<Slot> wides;
};

struct ChartAnalysis {
  struct Lane {
    Slot slot;
    std::vector<StateIndex> leaves;  // the innermost states that it can hold
  };

  /// One of a linked list, which holds the timers of a state and of its ancestors.
  struct TimerSlots {
    Slot entry_time;
    Slot mark;
    std::uint32_t next;
  };

  explicit ChartAnalysis(const Program& program);

  std::vector<Lane> lanes;
  std::vector<TimerSlots> timers;
  std::vector<std::uint32_t> first_timers;     // by state: where its list starts, or `missing`
  std::size_t busiest_lane = 0;                // the one whose states have the most to do on a tick
  bool reads_states = false;                   // It can see which states are active in the middle of a move.
  std::vector<WakeCondition> wake_conditions;  // by state, counting the state's ancestors
  WakeCondition lowest_wake_condition = WakeCondition::every_tick;  // the lowest of these among the innermost states
  std::vector<bool> wakes_agent;                                    // by slot: an always rule reads it
  Footprint tick_touches;                                           // all that a tick may read or write
  Footprint tick_writes;
  Footprint mail_touches;  // all that handling a letter may read or write
  Footprint mail_writes;
  bool reads_mail_in_blocks = false;
  bool moves_on_mail = false;
  std::size_t mixed_passes = 0;  // how many passes over a block it takes to tick agents of all states at once

  bool settles_in_one_lane = true;  // A round of settling can take only one always rule.
  Footprint settling_touches;       // without the random stream
  /// Agents that agree in those slots settle in the same way, unless they draw or give a command.
  bool settles_alike;
};

/// The columns that a tick reads for a whole block of agents who are in `leaf`, or in any states if it is `missing`.
Footprint dense_footprint(const Program& program, StateIndex leaf);

}  // namespace stance::detail
