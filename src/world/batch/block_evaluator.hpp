// Runs instructions for the rows of a mask.
#pragma once

#include <array>
#include <vector>

#include "step/stepper.hpp"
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

  Turn& turn() { return stepper_.turn(); }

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

  void run(Range range, const Mask& mask);
  /// Valid until the next call. Rows outside the mask hold anything.
  Source value(const Expression& expression, const Mask& mask);
  /// Writes one word to the mask's rows of a column.
  void fill(Word* column, Word word, const Mask& mask);
  void fill(Wide* column, double time, const Mask& mask) const;

 private:
  using Strip = std::array<Word, strip_rows>;

  Word* column(Operand operand);
  Source source(Operand operand, Strip& strip);
  bool apply(Op op, Word* out, const Source& a, const Source& b, const Source& c, const Mask& mask, bool masked);
  void run_one(const Instruction& instruction, const Mask& mask);
  bool read(const Instruction& instruction, Word* out, const Mask& mask);
  void run_row_by_row(const Instruction& instruction, const Mask& mask);

  Workbench& bench_;
  Soloist& soloist_;
  std::vector<Column> temporaries_;
  alignas(64) std::array<Strip, 3> strips_{};
};

}  // namespace stance::detail
