// One agent's state in a form that does not depend on how it is stored. Saves, hashes and reloads all start from it.
#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "base/diagnostics.hpp"
#include "persist/chart_schema.hpp"
#include "persist/hasher.hpp"
#include "persist/mail_format.hpp"
#include "runtime/agent.hpp"

namespace stance::detail {

/// States and variables are numbered as in the ChartSchema of the agent's chart.
struct SavedAgent {
  struct ActiveState {
    StateIndex state = 0;
    std::uint32_t first_time = 0;   // in `times`
    std::uint32_t first_field = 0;  // in `fields`
    const void* locals = nullptr;   // It is null if the agent comes from a save.
  };

  /// The innermost states that were active when a state was last left.
  struct StateHistory {
    StateIndex state = 0;
    Range leaves{};  // in `leaves`
  };

  /// Empties the lists whose length depends on the agent's state.
  void clear() {
    active.clear();
    times.clear();
    fields.clear();
    trail.clear();
    histories.clear();
    leaves.clear();
    kept.clear();
  }

  Status status = Status::absent;
  std::uint64_t random_stream = 0;
  std::vector<Word> values;         // of the variables, hidden ones included
  std::vector<ActiveState> active;  // in chart order, from the global state
  std::vector<double> times;
  std::vector<std::uint64_t> fields;  // of the locals
  std::vector<StateIndex> trail;      // of all regions, the oldest first
  std::vector<StateHistory> histories;
  std::vector<StateIndex> leaves;
  AgentClock clock;
  KeptMessages kept;  // without those that have expired
};

/// The parts of an agent's hash, besides its variables and its random stream.
struct AgentHash {
  std::uint64_t states;
  std::uint64_t timers;
  std::uint64_t trail_and_history;
  std::uint64_t locals;
  std::optional<std::uint64_t> clock;  // unless it is like that of its world or machine
  std::optional<std::uint64_t> kept;   // if it keeps messages
};

/// Reads the agents of one chart out of their slots, one after another.
class AgentReader {
 public:
  /// `host_clock` is that of the world or the machine.
  AgentReader(const Program& program, const Clock& host_clock, PayloadTypes& payload_types);

  /// The result is valid until the next call. Bound variables are 0 unless the agent is given with its owner.
  SavedAgent& read(const Agent& agent);
  /// Hashes the agent that was read last.
  AgentHash hash_parts();

  /// These two are for a Hasher or a QuickHasher.
  template <class AgentHasher = Hasher>
  std::uint64_t hash(const Agent& agent);
  /// Gives the same hashes for consecutive rows of a crowd's columns, many times faster. `first` is the agent in the
  /// first row. The rows must share their clock, and keep no messages.
  template <class AgentHasher>
  void hash_rows(const Agent& first, std::span<const Status> statuses, std::span<AgentHasher> hashes);
  /// Saves an agent without its bound variables, and returns it as `read` does. It is an error if an active state has
  /// Locals with no Codec.
  SavedAgent& write(Agent agent, ByteWriter& writer, Diagnostics& errors);

 private:
  /// What agents have in common whose status and active states are equal.
  struct StateSet {
    std::uint64_t hash = 0;
    std::vector<Slot> times;
  };

  const StateSet& state_set_of(const Agent& agent);
  void read_trail_and_history(const Agent& agent);
  std::uint64_t hash_trail_and_history() const;
  void read_active_state(const Agent& agent, StateIndex state);
  void write_clock_and_kept(ByteWriter& writer, Diagnostics& errors);

  const Program& program_;
  Clock host_clock_;
  MailFormat mail_;
  std::vector<std::uint64_t> state_keys_;
  std::uint64_t names_key_;  // of the chart and its variables
  SavedAgent saved_;
  std::unordered_map<std::uint64_t, StateSet> state_sets_;  // by a hash of the status and the lanes
  std::array<std::pair<std::uint64_t, const StateSet*>, 256> recent_sets_{};
};

/// The fewest bytes that a file takes to list one agent.
inline constexpr std::size_t least_agent_bytes = 15;

/// Reads what AgentReader::write wrote. `host_clock` is that of the world or the machine at the time of saving.
void read_saved_agent(const ChartSchema& schema, const Clock& host_clock, PayloadTypes& payload_types,
                      SaveReader& reader, SavedAgent& saved);

}  // namespace stance::detail
