// Lets the agents of a crowd handle a run of letters together, each with one letter of its own. They cannot see one
// another, so only their commands must wait for the turn of each letter.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "world/batching/gathered_rows.hpp"
#include "world/batching/state_buckets.hpp"
#include "world/mail/mail_queue.hpp"

namespace stance::detail {

class BlockInterpreter;
class WorldRuntime;

class LetterBlock {
 public:
  struct Run {
    std::size_t letters;  // at least one
    bool is_handled;
  };

  /// Tries to handle the first letters. If it cannot, it changes nothing, and they must be delivered one at a time.
  Run try_to_handle(WorldRuntime& world, std::span<const Letter> letters);
  /// Runs the commands that came of the next letter that was handled.
  void finish_letter(WorldRuntime& world);

 private:
  static constexpr std::size_t most_letters = QueueBlock<Letter>::capacity;

  StateBuckets* collect(WorldRuntime& world, std::span<const Letter> letters);
  std::uint8_t& place_of(AgentId id);
  bool sort_commands(const WorldRuntime& world);

  std::size_t count_ = 0;
  std::array<std::uint32_t, most_letters> rows_{};
  std::array<AgentId, most_letters> ids_{};
  std::array<IncomingMessage, most_letters> messages_{};
  std::array<std::uint8_t, 256> places_{};  // a hash table from an id to one more than its index
  GatheredRows copies_;

  CommandBuffer* commands_ = nullptr;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> order_;  // the index of a letter, and of one of its commands
  std::size_t next_letter_ = 0;
  std::size_t next_command_ = 0;
};

}  // namespace stance::detail
