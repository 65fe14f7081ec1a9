// Turns the state of a world into bytes, and back. It leaves out what cannot change the future: the random streams,
// since every draw is tried, and the time beyond its TimeLimits. So states that will behave alike get equal bytes.
#pragma once

#include <deque>
#include <unordered_map>

#include "persist/snapshot.hpp"
#include "testing/proof/state_bytes.hpp"
#include "testing/proof/time_limits.hpp"

namespace stance::detail {

/// The world's charts must have no C++, and it must run no batches.
class StateCodec {
 public:
  StateCodec(WorldRuntime& world, TimeLimits limits);

  /// The result is valid until the next call.
  std::string_view encode();
  /// Puts the world into a state, as it is at the end of this tick.
  void decode(std::string_view state, std::int64_t tick);
  /// The earliest tick that a state cannot tell from this one.
  std::int64_t limited_tick(std::int64_t tick) const {
    return static_cast<std::int64_t>(smaller(static_cast<double>(tick), limits_.tick));
  }
  /// Call it when the world has been started again.
  void forget_population() { population_ = missing; }
  std::size_t bytes() const { return bytes_; }

 private:
  /// Who is in a world. A state holds only the number of its population.
  struct Population {
    WorldSnapshot snapshot;
    std::vector<AgentId> ids;
  };

  /// Whether the world has the agents of the state that was last decoded or encoded, and asks for no others.
  bool has_same_population() const;
  void find_population();
  void write_agent(const Agent& agent, std::size_t crowd);
  void read_agent(Agent& agent, std::size_t crowd, StateReader& in);
  void write_times(const Agent& agent, const TimeLimits::Chart& limits);
  static void read_times(const Agent& agent, StateReader& in);
  void write_clock(const Agent& agent, const TimeLimits::Chart& limits);
  void read_clock(Agent& agent, StateReader& in);
  void write_message(const IncomingMessage& message);
  KeptMessage read_message(StateReader& in);
  void write_mail();
  void read_mail(StateReader& in);

  WorldRuntime& world_;
  TimeLimits limits_;
  std::vector<std::vector<const SlotInfo*>> plain_slots_;  // by crowd: those whose words are copied
  std::deque<Population> populations_;
  std::unordered_map<std::string, std::uint32_t> population_numbers_;
  std::uint32_t population_ = missing;  // the world's
  std::size_t bytes_ = 0;
  EventTable events_;  // The world's own numbers change when a snapshot is restored.
  std::vector<std::shared_ptr<const OwnedEvents>> event_copies_;  // by the numbers of `events_`
  StateWriter out_;
  std::vector<StateIndex> trail_;
};

}  // namespace stance::detail
