// What batches need to know about a chart, worked out once.
#pragma once

#include <cstdint>
#include <vector>

#include "ir/program.hpp"

namespace stance::detail {

struct LaneFacts {
  Slot slot;
  std::vector<StateIndex> leaves;
};

/// What it takes for an agent in a state to do something on a tick. Later ones include the earlier.
enum class Stir : std::uint8_t {
  timer,   // one of its timers, if it has any
  write,   // that, or a write to a variable: it has always rows
  nothing  // it has work on every tick
};

/// Slots, in order.
struct Footprint {
  std::vector<Slot> words;
  std::vector<WideSlot> wides;
};

struct ChartFacts {
  explicit ChartFacts(const Program& program);

  std::vector<LaneFacts> lanes;
  std::size_t busiest_lane = 0;  // the one whose states have the most to do on a tick
  bool asks_for_states = false;  // it uses in(), so lanes must be right in the middle of a move
  bool has_timers = false;
  Stir calmest = Stir::nothing;  // of its leaves

  std::vector<Stir> stirs;  // by state, counting its ancestors

  /// By row: the nearest active ancestor of its target, if every agent that chooses the row makes the same simple move.
  std::vector<StateIndex> fixed_tops;

  std::vector<bool> watched;  // by variable: an always row reads it
  Footprint tick_reads;       // what a tick may read or write
  Footprint tick_writes;
  Footprint mail_reads;  // what handling a letter most likely touches

  /// How many passes over a block it takes to tick agents of every state at once.
  std::size_t mixed_passes = 0;
};

/// What a tick streams through for a block of agents who are all in `leaf`; in any states, if that is `missing`.
Footprint dense_footprint(const Program& program, StateIndex leaf);

}  // namespace stance::detail
