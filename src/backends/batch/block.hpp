// A block: up to `block_rows` agents in columns, with the tools that passes over it share.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <span>
#include <utility>
#include <vector>

#include "backends/batch/chart_analysis.hpp"
#include "backends/batch/kernels.hpp"
#include "base/memory.hpp"
#include "runtime/agent.hpp"

namespace stance::detail {

struct alignas(64) BlockColumn {
  std::array<Word, block_rows> words;
};

/// A view of columns: a crowd's own, or copies.
struct Block {
  enum class Clocks : std::uint8_t {
    shared,    // All rows have the first one's clock.
    agreeing,  // Each has its own, but on this tick they have the same time and `dt`, and all or none miss it.
    differing,
  };

  Agent first{};  // the agent in row 0; its id and status are not set
  const AgentId* ids = nullptr;
  std::size_t rows = 0;  // padded to whole strips; the padding at either end is unused, or belongs to another block
  Clocks clocks = Clocks::shared;

  const Program& program() const { return *first.program; }
  Word* column(Slot slot) const { return &first[slot]; }
  Wide* wide_column(Slot slot) const { return &first.wide(slot); }
  AgentClock& clock(std::size_t row) const { return first.clock[clocks == Clocks::shared ? 0 : row]; }

  Agent agent(std::size_t row, Status* status) const {
    return {{first.program, first.words + row, first.stride, first.lists},
            first.constants,
            first.wides + row,
            status,
            ids[row],
            nullptr,
            &clock(row),
            first.kept == nullptr ? nullptr : first.kept + row};
  }
};

/// Fetches the next block's columns into the cache. The hardware does not prefetch short runs of many columns, and
/// drops requests that come too fast. So a few cache lines are requested on each pass over the present block.
class Prefetcher {
 public:
  void set_next_block(const Block& block, const Footprint& slots) {
    columns_.clear();
    for (const Slot slot : slots.wides)
      columns_.push_back(std::as_bytes(std::span{block.wide_column(slot), block.rows}));
    for (const Slot slot : slots.words) columns_.push_back(std::as_bytes(std::span{block.column(slot), block.rows}));
    const std::size_t lines = (slots.words.size() + 2 * slots.wides.size()) * block.rows / strip_rows;
    lines_per_pass_ = lines / std::max<std::size_t>(std::exchange(passes_, 0), 1) + 1;
  }

  void prefetch_some() {
    ++passes_;
    for (std::size_t lines = lines_per_pass_; lines > 0 && !columns_.empty();) {
      std::span<const std::byte>& column = columns_.back();
      const std::size_t count = std::min(lines, column.size() / cache_line);
      for (std::size_t line = 0; line < count; ++line) prefetch(&column[line * cache_line]);
      lines -= count;
      column = column.subspan(count * cache_line);
      if (column.empty()) columns_.pop_back();
    }
  }

  void clear() { columns_.clear(); }

 private:
  std::vector<std::span<const std::byte>> columns_;
  std::size_t lines_per_pass_ = 0;
  std::size_t passes_ = 0;
};

/// The rows of a mask that several instructions run for. A few are listed, and visited without a pass over the rest.
class Selection {
 public:
  Selection(const Mask& mask, const Block& block) : mask_(mask), count_(mask.count()), block_rows_(block.rows) {}

  const Mask& mask() const { return mask_; }
  std::uint32_t count() const { return count_; }
  bool is_sparse() const { return std::size_t{count_} * 32 < block_rows_; }

  std::span<const std::uint16_t> rows() const {
    if (!std::exchange(is_listed_, true)) mask_.list(list_, block_rows_);
    return std::span{list_}.first(count_);
  }

 private:
  const Mask& mask_;
  std::uint32_t count_;
  std::size_t block_rows_;
  mutable bool is_listed_ = false;
  mutable Mask::List list_;
};

}  // namespace stance::detail
