// The post office's cancel_index, in one flat array, so that a snapshot copies them at the speed of memory.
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
  std::uint32_t generation = 0;  // 0 in a place that is free
  std::uint64_t letters = 0;
  std::uint64_t weight = 0;
};

/// Open addressing, at most half full.
class CancelIndex {
 public:
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return bytes_of(places_); }

  /// A blank one if there is none. Only `open` may be used to fill that.
  CancelEntry& find(AgentId sender, std::uint64_t set) { return places_[place(sender, set)]; }
  const CancelEntry& find(AgentId sender, std::uint64_t set) const { return places_[place(sender, set)]; }

  CancelEntry& open(AgentId sender, std::uint64_t set) {
    if (2 * (size_ + 1) > places_.size()) rebuild(2 * places_.size(), 0);
    CancelEntry& entry = find(sender, set);
    if (entry.generation == 0) {
      entry = {set, sender, 1};
      ++size_;
    }
    return entry;
  }

  void drop_idle() { rebuild(places_.size(), 1); }

 private:
  std::size_t place(AgentId sender, std::uint64_t set) const {
    const std::size_t mask = places_.size() - 1;
    std::size_t index = static_cast<std::size_t>(mix(set + sender.number)) & mask;
    while (places_[index].generation != 0 && (places_[index].sender != sender || places_[index].set != set)) {
      index = (index + 1) & mask;
    }
    return index;
  }

  void rebuild(std::size_t capacity, std::uint64_t fewest_letters) {
    size_ = 0;
    for (const CancelEntry& entry : std::exchange(places_, std::vector<CancelEntry>(capacity))) {
      if (entry.generation == 0 || entry.letters < fewest_letters) continue;
      find(entry.sender, entry.set) = entry;
      ++size_;
    }
  }

  std::vector<CancelEntry> places_ = std::vector<CancelEntry>(1);
  std::size_t size_ = 0;
};

}  // namespace stance::detail
