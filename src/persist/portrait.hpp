// One agent's state, free of how it is stored. Saving, hashing and reloading all start from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/diagnostics.hpp"
#include "persist/outline.hpp"
#include "runtime/agent.hpp"

namespace stance::detail {

/// Its states and variables are those of an Outline.
struct Portrait {
  struct Active {
    StateIndex state = 0;
    std::uint32_t first_time = 0;
    std::uint32_t first_field = 0;
    const void* locals = nullptr;  // of a living agent
  };

  /// The innermost states that were active when a state was last left.
  struct Memory {
    StateIndex state = 0;
    Range leaves{};
  };

  void clear();

  Status status = Status::absent;
  std::uint64_t stream = 0;
  std::vector<Word> values;
  std::vector<Active> active;  // in chart order, from the global state
  std::vector<double> times;
  std::vector<std::uint64_t> fields;
  std::vector<StateIndex> trail;  // of all regions, the oldest first
  std::vector<Memory> memories;
  std::vector<StateIndex> leaves;
};

/// The parts of an agent's hash, but for its variables.
struct Likeness {
  std::uint64_t states;
  std::uint64_t timers;
  std::uint64_t past;
  std::uint64_t locals;
};

/// Takes the portraits of one chart's agents.
class Portraitist {
 public:
  explicit Portraitist(const Program& program);

  const Outline& outline() const { return outline_; }
  /// Valid until the next. Bound variables are 0 unless the agent is given with its owner.
  Portrait& take(const Agent& agent);

  // Each is of the latest portrait.
  Likeness likeness() const;
  std::uint64_t hash() const;
  /// Locals that have no Codec are an error.
  void write(ByteWriter& writer, Diagnostics& errors) const;

 private:
  void add_active(const Agent& agent, StateIndex state);
  void add_past(const Agent& agent);

  const Program& program_;
  Outline outline_;
  std::vector<StateIndex> remembered_;
  std::vector<std::uint64_t> state_keys_;
  std::uint64_t names_key_;  // of the chart and its variables
  Portrait portrait_;
};

/// `now` is the time of saving, in ticks.
void read_portrait(const Outline& outline, double now, ByteReader& reader, Portrait& portrait);

}  // namespace stance::detail
