// Runs the tick that follows a state in every way: with each order of any of the inputs, and each outcome of chance.
#pragma once

#include <deque>
#include <functional>
#include <unordered_map>

#include "testing/proof/draw_enumerator.hpp"
#include "testing/proof/state_codec.hpp"
#include "testing/repeatable_world.hpp"

namespace stance::detail {

class TickExplorer {
 public:
  /// Each range is one possible input. It holds the rows of the draft's inputs table that have its values. Those rows
  /// have the time 0, and are in no schedule.
  TickExplorer(RepeatableWorld& world, StateCodec& codec, std::vector<Range> inputs, std::vector<const Watch*> watches);

  /// It is called after each run, and returns the number of the state that the world is in, or `missing` to stop.
  using Visit = std::function<std::uint32_t()>;
  /// Runs the tick with this number, from the state that the one before it ended in. Tick 0 has no such state. Fewer
  /// inputs come first. Returns false if `visit` has stopped it.
  bool explore(std::string_view state, std::int64_t tick, const Visit& visit);

  /// The rows of the last run's inputs, in their order.
  const std::vector<std::uint32_t>& rows() const { return rows_; }
  DrawEnumerator& chance() { return chance_; }
  std::size_t bytes() const { return sequences_.size() * bytes_per_sequence; }

 private:
  /// Some inputs in one order.
  struct Sequence {
    std::uint32_t shorter = missing;  // the same without the last input
    std::uint32_t row = missing;      // of the last input
    std::uint64_t used = 0;           // a bit for each input
    /// The numbers of the states that it leads to. It is empty unless nothing happens between the last input and the
    /// end of the tick.
    std::u32string results{};
  };
  static constexpr std::size_t bytes_per_sequence = 3 * sizeof(Sequence);  // with its entry in `extended_`

  bool run(Sequence sequence, const Visit& visit);
  void run_tick();
  void send_inputs();
  bool has_agents_of_start() const;
  bool is_redundant(const Sequence& sequence);

  RepeatableWorld& repeatable_;
  WorldRuntime& world_;
  StateCodec& codec_;
  std::vector<Range> inputs_;
  std::vector<const Watch*> watches_;
  DrawEnumerator chance_{world_};
  MoreInputs more_inputs_{[this] { send_inputs(); }};
  bool skips_redundant_ = false;

  std::string_view state_;
  std::int64_t tick_ = 0;
  std::vector<std::uint32_t> rows_;
  std::deque<Sequence> sequences_;
  std::unordered_multimap<std::u32string, std::uint64_t> extended_;  // the results and the inputs of sequences
  std::pair<std::uint32_t, std::uint32_t> population_at_start_;  // of this run: the last id, and the number of agents
  bool settling_acts_ = false;       // An agent has moved when it settled for an input, before the agents ticked.
  bool agent_mail_is_last_ = false;  // The last letter that was delivered in this run was not the game's.
};

}  // namespace stance::detail
