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

class MemberTable {
 public:
  /// Brings the columns up to date. Returns true if they may have changed.
  bool update(const Query& query, std::span<const Word> arguments, AgentId asker, WorldView& view,
              const Kernels& kernels);

  /// Its rows are in the order of spawning.
  QueryBlock all() { return {words_.data(), round_up_to_strips(size_), size_}; }
  std::size_t columns() const { return columns_; }

 private:
  std::vector<Word> words_;
  std::vector<Word> spare_;
  std::size_t size_ = 0;
  std::size_t columns_ = 0;
  std::uint64_t version_ = 0;
  std::size_t known_changes_ = 0;
};

}  // namespace stance::detail
