// Runs the steps of a routine for a block. Each step is one pass over the rows that have come to it. A row that jumps
// waits at the target until the others have caught up.
#pragma once

#include <array>
#include <vector>

#include "backends/batch/block.hpp"

namespace stance::detail {

class StepRunner {
 public:
  StepRunner(const Block& block, Prefetcher& prefetcher) : block_(block), prefetcher_(prefetcher) {}

  struct Moves {
    Mask rows;
    std::size_t count = 0;
  };

  Moves run(const Routine& routine, const CrowdRows& columns, const Kernels& kernels, Mask on);

 private:
  /// Where the values of one Location::Base are.
  struct Area {
    Word* first = nullptr;
    std::size_t stride = 1;
    bool is_column = false;
  };

  Source source(Location location) const {
    const Area& area = areas_[static_cast<std::size_t>(location.base)];
    return {area.first + location.offset / sizeof(Word) * area.stride, area.is_column};
  }
  BoundInstruction bind(const Step& step) const;

  std::size_t run_until_jump(std::size_t next, Mask& on, Moves& moves);
  void compute(const Step& step, const Selection& rows);
  Mask test(const Step& step, const Selection& rows);
  void push_stamps(const Step& step, const Selection& rows) const;
  void wait_at(std::uint32_t target, const Mask& rows);

  const Block& block_;
  Prefetcher& prefetcher_;
  const Kernels* kernels_ = nullptr;
  std::span<const Step> steps_;
  TickTime time_{};
  std::array<Area, static_cast<std::size_t>(Location::Base::uniform) + 1> areas_;
  CacheAlignedVector<Wide> temporaries_;
  BlockColumn truths_{};
  // Both are by step. A mask counts only while its flag is set.
  std::vector<Mask> waiting_;
  std::vector<std::uint8_t> has_waiting_;
};

}  // namespace stance::detail
