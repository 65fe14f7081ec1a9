// Remembers which chart each agent had when a tracer last saw it.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>

namespace stance::detail {

/// Its memory follows the agents that are in the world, and not the highest id.
class SeenAgents {
 public:
  /// The number of the agent's chart plus 1, or 0 if the agent is new.
  std::uint32_t& chart_of(std::uint32_t id) {
    Page& page = pages_[id / page_size];
    if (page.used_on != tick_) ++pages_used_;
    page.used_on = tick_;
    return page.charts[id % page_size];
  }

  /// Call it once a tick. Every agent of the world must have been looked up since the last call.
  void forget_absent_agents() {
    constexpr std::size_t spare_pages = 64;
    if (pages_.size() > 2 * pages_used_ + spare_pages)
      std::erase_if(pages_, [&](const auto& entry) { return entry.second.used_on != tick_; });
    pages_used_ = 0;
    ++tick_;
  }

 private:
  static constexpr std::uint32_t page_size = 256;

  struct Page {
    std::array<std::uint32_t, page_size> charts{};
    std::uint64_t used_on = 0;
  };

  std::unordered_map<std::uint32_t, Page> pages_;
  std::size_t pages_used_ = 0;
  std::uint64_t tick_ = 1;
};

}  // namespace stance::detail
