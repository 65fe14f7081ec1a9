// A block of copies, for agents whose rows lie far apart in their crowd.
#pragma once

#include <span>
#include <vector>

#include "backends/batch/block.hpp"
#include "world/crowd.hpp"

namespace stance::detail {

Block::Clocks clocks_of(Crowd& crowd);

class GatheredRows {
 public:
  /// Copies these slots of the rows, which must stay as they are until `scatter`. The caller may know the `ids`.
  Block gather(Crowd& crowd, std::span<const std::uint32_t> rows, const Footprint& slots,
               std::span<const AgentId> ids = {});
  /// Copies these slots back, with the clocks.
  void scatter(const Footprint& slots);
  /// Kept messages are moved into the block, and this moves them back.
  void swap_kept();

 private:
  Agent origin_;
  Block block_;
  std::span<const std::uint32_t> rows_;
  std::vector<BlockColumn> words_;
  CacheAlignedVector<Wide> wides_;
  std::vector<AgentClock> clocks_;
  std::vector<KeptMessages> kept_;
  std::vector<AgentId> ids_{block_rows};
};

}  // namespace stance::detail
