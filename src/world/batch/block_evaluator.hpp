// Runs instructions for the rows of a mask.
#pragma once

#include <vector>

#include "runtime/interpreter.hpp"
#include "world/batch/block.hpp"

namespace stance::detail {

/// An event that a row's agent has raised, and will handle when it settles.
struct RaisedInRow {
  std::uint32_t row;
  std::uint32_t order;
  Arrival arrival;
};

/// Lends the one-agent stepper to a block's rows, for all that is rare or does not vectorise.
class Soloist {
 public:
  Soloist(Workbench& bench, Host& host, double rate) : bench_(bench), stepper_(host, rate) {}

  ExecutionContext& turn() { return stepper_.turn(); }

  Stepper& select(std::size_t row) {
    status_ = Status::running;
    stepper_.select(bench_.block.agent(row, &status_));
    return stepper_;
  }

  /// Sets aside what the selected row has raised, and gives its status.
  Status release(std::size_t row) {
    for (const Arrival& arrival : turn().raised)
      raised.push_back({static_cast<std::uint32_t>(row), size_of(raised), arrival});
    turn().raised.clear();
    return status_;
  }

  std::vector<RaisedInRow> raised;

 private:
  Workbench& bench_;
  Stepper stepper_;
  Status status_ = Status::running;
};

class BlockEvaluator {
 public:
  BlockEvaluator(Workbench& bench, Soloist& soloist) : bench_(bench), soloist_(soloist) {}

  /// Call it when the block changes.
  void bind();

  void run(Range range, const Selection& rows);
  /// Valid until the next call. Other rows hold anything.
  Source value(const Expression& expression, const Selection& rows);
  /// Those of the rows for which an expression is true.
  Mask where(const Expression& test, const Selection& rows);
  /// Those of the rows whose value in the column lies in the range.
  Mask where(const Word* column, Range range, Mask rows) const;
  void fill(Word* column, Word word, const Selection& rows);

 private:
  Word* column(Operand operand);
  Source source(Operand operand);
  Operation operation(const Instruction& instruction);
  void apply(const Operation& operation, const Selection& rows, bool masked);
  Mask test(const Operation& operation, const Selection& rows);
  void run_impure(const Instruction& instruction, const Selection& rows);
  bool read(const Instruction& instruction, Word* out, const Mask& mask);

  Workbench& bench_;
  Soloist& soloist_;
  const Code* code_ = nullptr;
  std::vector<BlockColumn> temporaries_;
  BlockColumn spare_{};
};

}  // namespace stance::detail
