// Counts the waiting letters of each sender and set of events. It is one flat array, so a snapshot copies it quickly.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "base/memory.hpp"
#include "base/owned_events.hpp"
#include "stance/message.hpp"

namespace stance::detail {

struct CancelEntry {
  std::uint64_t set = 0;
  AgentId sender{};
  std::uint32_t generation = 0;  // 0 in a free slot
  std::uint64_t letters = 0;
  std::uint64_t weight = 0;
};

/// A hash table with open addressing. It is at most half full.
class CancelIndex {
 public:
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return bytes_of(slots_); }

  /// Returns a blank entry if there is none. The caller must not write to a blank entry.
  CancelEntry& find(AgentId sender, std::uint64_t set) { return slots_[slot_for(sender, set)]; }
  const CancelEntry& find(AgentId sender, std::uint64_t set) const { return slots_[slot_for(sender, set)]; }

  CancelEntry& find_or_add(AgentId sender, std::uint64_t set) {
    if (2 * (size_ + 1) > slots_.size()) rebuild(2 * slots_.size(), 0);
    CancelEntry& entry = find(sender, set);
    if (entry.generation == 0) {
      entry = {set, sender, 1};
      ++size_;
    }
    return entry;
  }

  void drop_idle() { rebuild(slots_.size(), 1); }

 private:
  std::size_t slot_for(AgentId sender, std::uint64_t set) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t index = static_cast<std::size_t>(mix(set + sender.number)) & mask;
    while (slots_[index].generation != 0 && (slots_[index].sender != sender || slots_[index].set != set)) {
      index = (index + 1) & mask;
    }
    return index;
  }

  void rebuild(std::size_t capacity, std::uint64_t fewest_letters) {
    size_ = 0;
    for (const CancelEntry& entry : std::exchange(slots_, std::vector<CancelEntry>(capacity))) {
      if (entry.generation == 0 || entry.letters < fewest_letters) continue;
      find(entry.sender, entry.set) = entry;
      ++size_;
    }
  }

  std::vector<CancelEntry> slots_ = std::vector<CancelEntry>(1);
  std::size_t size_ = 0;
};

}  // namespace stance::detail
