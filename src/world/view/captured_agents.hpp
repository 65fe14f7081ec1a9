// A copy of all that charts read of other agents, from the moment at which agents began to tick.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/key_table.hpp"
#include "world/agent_store.hpp"

namespace stance::detail {

/// After `capture`, several threads may read it while agents change and their rows move.
class CapturedAgents {
 public:
  /// Finds what the store's charts read. Call it whenever those may have changed.
  void plan(const AgentStore& agents);

  void capture(AgentStore& agents);

  /// The property must be a variable or a state that one of those charts reads.
  void read(const Property& property, std::span<const Word> ids, Word* values, const AgentDirectory& directory) const;

  /// Agents with higher ids had not been spawned yet.
  std::uint32_t last_id() const { return last_id_; }

 private:
  struct Column {
    std::uint16_t crowd = 0;
    const SlotInfo* variable = nullptr;
    std::vector<StateIndex> states{};  // if it is no variable's
    std::vector<Word> values{};        // by row
  };

  struct Entry {
    const Property* property = nullptr;
    std::vector<Column> columns{};  // by ascending crowd. There are none for a property of one named agent.
    Word value = 0;                 // of that agent
  };

  static std::uint64_t key_of(const Property& property) { return property.key + mix(property.agent); }

  void note_row(AgentId id, std::uint32_t row);

  std::vector<Entry> entries_;
  KeyTable by_key_;
  std::vector<std::uint16_t> crowds_;  // those that have a column
  std::uint32_t last_id_ = 0;
  std::vector<StateIndex> states_;

  // The row that each agent of those crowds had. Only the blocks of ids that hold such an agent take memory.
  std::vector<std::uint32_t> rows_;
  std::vector<std::uint32_t> blocks_;        // the number of each block in `rows_`
  std::vector<std::uint32_t> block_places_;  // by number: its index in `blocks_`, or any stale index
};

}  // namespace stance::detail
