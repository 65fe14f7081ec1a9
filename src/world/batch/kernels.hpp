// Loops over a block of rows, written so that compilers vectorise them. They are built for the baseline processor
// and for AVX2; both apply the same operations to each row, so both give the same bits.
#pragma once

#include <cstddef>
#include <cstdint>

#include "chart/code.hpp"

namespace stance::detail {

/// Kernels work in strips of this many rows, a cache line of each column, and row counts are multiples of it.
inline constexpr std::size_t strip_rows = 16;

/// A column, or with a step of 0 one strip that stands for all.
struct Source {
  const Word* words;
  std::size_t step;

  Word operator[](std::size_t row) const { return words[step == 0 ? 0 : row]; }
};

/// A mask is a column of 0 and 1. Those kernels that write one return how many rows it holds.
struct Kernels {
  /// Writes all rows or, given a mask, those in it. False if `op` does not depend on its operands alone.
  bool (*apply)(Op op, Word* out, const Source& a, const Source& b, const Source& c, const Word* mask,
                std::size_t rows);
  /// The same for a list of rows, which is quicker while they are few.
  bool (*apply_to)(Op op, Word* out, const Source& a, const Source& b, const Source& c,
                   std::span<const std::uint16_t> rows);
  /// Keeps the rows of `mask` in which `test` equals `wanted`.
  std::uint32_t (*narrow)(Word* out, const Word* mask, Source test, bool wanted, std::size_t rows);
  /// Keeps those whose value lies in the range, or with `wanted` false outside it.
  std::uint32_t (*within)(Word* out, const Word* mask, const Word* values, Range range, bool wanted, std::size_t rows);
  /// Keeps those whose timer is reached.
  std::uint32_t (*reached)(Word* out, const Word* mask, const Wide* since, const Wide* mark, double now,
                           std::size_t rows);
  void (*elapsed)(Word* out, const Wide* since, double now, double rate, std::size_t rows);
  void (*chance)(Word* out, Source odds, Wide* streams, const Word* mask, std::size_t rows);
  void (*fill)(Wide* out, Wide value, const Word* mask, std::size_t rows);
  /// Writes the numbers of the rows in the mask, in order. `out` has room for all rows.
  void (*list)(std::uint16_t* out, const Word* mask, std::size_t rows);
};

const Kernels& portable_kernels();
/// The best that this processor can run.
const Kernels& best_kernels();

}  // namespace stance::detail
