// A few hundred agents side by side, small enough for all their scratch columns to stay in the first-level cache.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "step/agent.hpp"
#include "world/batch/kernels.hpp"
#include "world/memory.hpp"

namespace stance::detail {

inline constexpr std::size_t block_rows = 512;

struct alignas(64) Column {
  std::array<Word, block_rows> words;
};

/// A view of columns: a crowd's own, or copies.
struct Block {
  Agent first{};  // the agent in row 0; its id and status are not set
  const AgentId* ids = nullptr;
  std::size_t rows = 0;  // whole strips, so rows at either end may be nobody's, or another block's

  const Program& program() const { return *first.program; }
  Word* column(Slot slot) const { return &first[slot]; }
  Wide* wide_column(WideSlot slot) const { return &first.wide(slot); }

  Agent agent(std::size_t row, Status* status) const {
    return {first.program, first.constants, first.words + row, first.wides + row, first.stride, status, ids[row]};
  }
};

/// Scratch columns, lent in the order of a stack.
class ColumnStack {
 public:
  Word* push() {
    if (used_ == columns_.size()) columns_.push_back(std::make_unique<Column>());
    return columns_[used_++]->words.data();
  }
  void pop() { --used_; }

 private:
  std::vector<std::unique_ptr<Column>> columns_;
  std::size_t used_ = 0;
};

/// What the parts of a batch step work on and with.
struct Workbench {
  const Kernels* kernels = nullptr;
  Block block{};
  ColumnStack scratch{};
  std::vector<std::span<const std::byte>> ahead{};  // the next block's columns

  /// A processor does not foresee short runs of many columns. Asking for one of the next block's with each pass over
  /// this block keeps the memory busy while the kernels work.
  void look_ahead() {
    if (ahead.empty()) return;
    for (std::size_t line = 0; line < ahead.back().size(); line += cache_line) prefetch(&ahead.back()[line]);
    ahead.pop_back();
  }
};

/// A set of a block's rows. It starts without a value.
class Mask {
 public:
  explicit Mask(Workbench& bench) : bench_(bench), words_(bench.scratch.push()) {}
  Mask(const Mask&) = delete;
  Mask& operator=(const Mask&) = delete;
  ~Mask() { bench_.scratch.pop(); }

  const Word* words() const { return words_; }
  Source source() const { return {words_, strip_rows}; }
  std::uint32_t count() const { return count_; }
  bool empty() const { return count_ == 0; }

  /// Whether going by `rows` is quicker than a pass over the whole block.
  bool sparse() const { return count_ * 16 < bench_.block.rows; }

  std::span<const std::uint16_t> rows() const {
    if (!std::exchange(is_listed_, true) && !empty()) bench_.kernels->list(list_.data(), words_, bench_.block.rows);
    return std::span{list_}.first(count_);
  }

  // Each makes this a part of `from`, which may be this mask itself.
  void narrow(const Mask& from, Source test, bool wanted = true) {
    recount(bench_.kernels->narrow(words_, from.words_, test, wanted, bench_.block.rows));
  }
  void within(const Mask& from, const Word* values, Range range, bool wanted = true) {
    recount(bench_.kernels->within(words_, from.words_, values, range, wanted, bench_.block.rows));
  }
  void reached(const Mask& from, const Wide* since, const Wide* mark, double now) {
    recount(bench_.kernels->reached(words_, from.words_, since, mark, now, bench_.block.rows));
  }

  void assign(const Mask& from) {
    std::copy_n(from.words_, bench_.block.rows, words_);
    recount(from.count_);
  }
  void assign(Range rows) {
    std::fill_n(words_, rows.first, 0);
    std::fill_n(words_ + rows.first, rows.count, 1);
    std::fill(words_ + rows.first + rows.count, words_ + bench_.block.rows, 0);
    recount(rows.count);
  }
  void add(std::size_t row) { recount(count_ + 1 - std::exchange(words_[row], 1)); }
  void remove(std::size_t row) { recount(count_ - std::exchange(words_[row], 0)); }

  /// `visit` may add and remove rows, but not ask for `rows`.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const std::size_t row : rows()) visit(row);
  }

 private:
  void recount(std::uint32_t count) {
    count_ = count;
    is_listed_ = false;
  }

  Workbench& bench_;
  Word* words_;
  std::uint32_t count_ = 0;
  mutable bool is_listed_ = false;
  mutable std::array<std::uint16_t, block_rows> list_;
};

}  // namespace stance::detail
