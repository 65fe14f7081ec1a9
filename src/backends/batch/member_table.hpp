// The columns of a query that depend only on the members of its group. All askers share them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "backends/batch/block.hpp"
#include "backends/batch/kernels.hpp"
#include "runtime/world_view.hpp"

namespace stance::detail {

/// Some rows of members, with all that a query's instructions can name.
struct QueryBlock {
  Word* members = nullptr;  // the first row of column 0
  std::size_t stride = 0;   // from one column to the next
  std::size_t rows = 0;     // Each column can be used up to the end of the last strip.
  std::span<const Word> arguments{};
  BlockColumn* mixed = nullptr;
  const Word* present = nullptr;  // Unless it is null, a row counts only if it has 1 in this column.

  std::size_t padded_rows() const { return round_up_to_strips(rows); }

  Word* column(Operand operand) const {
    return operand.space() == Space::agent ? members + operand.index() * stride : mixed[operand.index()].words.data();
  }

  Source source(Operand operand) const {
    static constexpr Word zero = 0;
    if (operand.space() == Space::literal) return {&zero, false};
    return operand.space() == Space::constant ? Source{&arguments[operand.index()], false}
                                              : Source{column(operand), true};
  }

  BoundInstruction bind(const Instruction& step) const {
    return {step.op, column(step.out), source(step.a), source(step.b), source(step.c)};
  }

  void run(std::span<const Instruction> code, const Query& query, WorldView& view, const Kernels& kernels) const {
    for (const Instruction& step : code) {
      if (step.op == Op::read_other) {
        view.read(query.properties[step.item], {column(step.a), rows}, column(step.out));
      } else {
        kernels.apply(bind(step), nullptr, padded_rows());
      }
    }
  }
};

/// A member that leaves keeps its row, with 0 in the last column, until the table is read again.
class MemberTable {
 public:
  /// Brings the columns up to date. Returns true if it has read them all again. If not, see `changed_rows`.
  bool update(const Query& query, std::span<const Word> arguments, AgentId asker, WorldView& view,
              const Kernels& kernels);

  /// The rows that the last update changed or added.
  std::span<const std::uint32_t> changed_rows() const { return changed_rows_; }

  /// Its rows are in the order of spawning.
  QueryBlock all() {
    return {words_.data(), stride_, size_, {}, nullptr, has_gaps_ ? &words_[(columns_ - 1) * stride_] : nullptr};
  }
  std::size_t columns() const { return columns_; }

 private:
  bool update_row(QueryBlock one, bool is_member);

  std::vector<Word> words_;
  std::vector<Word> spare_;
  std::vector<std::uint32_t> changed_rows_;
  std::size_t size_ = 0;
  std::size_t stride_ = 0;
  std::size_t columns_ = 0;
  bool has_gaps_ = false;
  std::uint64_t version_ = 0;
  std::size_t known_changes_ = 0;
};

}  // namespace stance::detail
