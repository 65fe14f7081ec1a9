// Loops over a block of rows, written so that compilers vectorise them. They are built for the baseline processor,
// for AVX2 and for AVX-512. All apply the same operations to each row, so all give the same bits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "backends/batch/mask.hpp"
#include "ir/routine.hpp"

namespace stance::detail {

/// A column, or one word that stands for all rows.
struct Source {
  const Word* words;
  bool is_column;

  Word operator[](std::size_t row) const { return words[row * static_cast<std::size_t>(is_column)]; }
  /// A step of a routine may take a column of wide values.
  const Wide* wides() const { return reinterpret_cast<const Wide*>(words); }
};

/// An instruction for which `is_arithmetic` holds, with its operands found.
struct BoundInstruction {
  Op op;
  Word* out;
  Source a;
  Source b;
  Source c;
};

/// Those that take a Mask& drop rows from it.
struct Kernels {
  /// Writes all rows or, given a mask, those in it.
  void (*apply)(const BoundInstruction& operation, const Mask* mask, std::size_t rows);
  /// The same for a step for which `is_mixed` holds.
  void (*apply_mixed)(StepOp op, const BoundInstruction& operands, const TickTime& time, const Mask* mask,
                      std::size_t rows);
  /// Keeps the rows for which an operation that gives a bool gives true. It writes nothing else.
  void (*test)(const BoundInstruction& operation, Mask& mask, std::size_t rows);
  /// Keeps those whose value lies in the range.
  void (*within)(const Word* values, Range range, Mask& mask, std::size_t rows);
  /// Keeps those whose timer is reached.
  void (*reached)(const Wide* since, const Wide* mark, double now, Mask& mask, std::size_t rows);
  void (*elapsed)(Word* out, const Wide* since, double now, double rate, std::size_t rows);
  void (*chance)(Word* out, Source odds, Wide* streams, const Mask& mask, std::size_t rows);
};

const Kernels& portable_kernels();
/// These are the portable ones if the processor lacks AVX2.
const Kernels& avx2_kernels();
/// The best that this processor can run.
const Kernels& best_kernels();

/// These two are quicker than a kernel while the rows are few.
void apply_to(const BoundInstruction& operation, std::span<const std::uint16_t> rows);
void apply_mixed_to(StepOp op, const BoundInstruction& operands, const TickTime& time,
                    std::span<const std::uint16_t> rows);

}  // namespace stance::detail
