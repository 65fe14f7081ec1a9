// Runs instructions and conditions for the selected rows of a block.
#pragma once

#include <array>
#include <deque>

#include "backends/batch/block.hpp"

#include "runtime/interpreter.hpp"

namespace stance::detail {

/// What a tick did to a block. Its rows are numbered within the block.
struct BlockOutcome {
  std::size_t moves = 0;
  Mask movers;  // the rows that may have changed state
  std::vector<std::pair<std::uint16_t, Status>> ended;
};

/// Lends the one-agent interpreter to the rows of a block, for all work that is rare or does not vectorise.
class ScalarFallback {
 public:
  /// An event that a row's agent has raised, and will handle when it settles.
  struct Raised {
    std::uint32_t row;
    std::uint32_t order;
    IncomingMessage message;
  };

  ScalarFallback(const Block& block, Host& host, double rate) : block_(block), interpreter_(host, rate) {}

  ExecutionContext& context() { return interpreter_.context; }

  Interpreter& select(std::size_t row) {
    status_ = Status::running;
    interpreter_.select(block_.agent(row, &status_));
    if (messages != nullptr) context().message = &messages[row];
    return interpreter_;
  }

  /// Call it when the selected row is done. It sets aside the events that the row raised, and notes if its agent ended.
  void release(std::size_t row) {
    for (const IncomingMessage& message : context().raised) {
      raised.push_back({static_cast<std::uint32_t>(row), size_of(raised), message});
      if (message.payload != nullptr) raised.back().message.payload = &payloads.emplace_back(*message.payload);
    }
    if (context().has_queued_work()) context().clear_queues();
    if (status_ == Status::running) return;
    outcome.ended.emplace_back(static_cast<std::uint16_t>(row), status_);
    running.remove(row);
  }

  Mask running;                               // the rows that still take part in the tick
  const IncomingMessage* messages = nullptr;  // by row, while the rows handle mail
  BlockOutcome outcome;
  std::vector<Raised> raised;
  std::deque<Payload> payloads;  // of those events, since the context reuses its own for the next row

 private:
  const Block& block_;
  Interpreter interpreter_;
  Status status_ = Status::running;
};

class BlockEvaluator {
 public:
  BlockEvaluator(const Block& block, ScalarFallback& fallback, CommandBuffer& commands)
      : block_(block), fallback_(fallback), commands_(commands) {}

  const Kernels* kernels = nullptr;
  Prefetcher prefetcher;

  /// Call it when the world may have changed.
  void forget_world() { world_values_ = {}; }

  /// Call it when the block changes.
  void bind(const ChartAnalysis& analysis);

  /// Until the next `bind`, instructions are those of this code.
  void use_code(const Code& code);
  Word first_index = 0;  // the value of `index` in row 0, while agents get their variables

  void run(Range code, const Selection& rows);
  void assign(Slot variable, const Expression& expression, const Selection& rows);
  void fill(Word* column, Word word, const Selection& rows);
  /// Copies the expression's value for these rows to `values`. The other rows get 0.
  void evaluate(const Expression& expression, const Selection& rows, BlockColumn& values);
  /// The rows for which all of the rule's conditions hold. It also runs the code that the conditions carry.
  Mask where(const Rule& rule, const Selection& rows);
  /// The rows for which an expression is true.
  Mask where(const Expression& test, const Selection& rows);
  /// The rows whose value in the column lies in the range.
  Mask where(const Word* column, Range range, Mask rows);

  Word* lane_of(StateIndex state) const { return block_.column(program().states[state].lanes.first); }
  /// Every innermost state that a row may be in, and perhaps some more.
  std::span<const StateIndex> leaves() const { return leaves_; }
  void note_leaf(StateIndex leaf) {
    if (leaf != 0 && std::exchange(last_block_of_leaf_[leaf], block_number_) != block_number_) leaves_.push_back(leaf);
  }

 private:
  const Program& program() const { return block_.program(); }
  const Clock& clock() const { return fallback_.context().clock; }

  Word* column(Operand operand);
  Word* output(Operand operand);
  Source source(Operand operand);
  BoundInstruction operation(const Instruction& instruction);
  void apply(const BoundInstruction& operation, const Selection& rows, bool masked);
  inline Mask where(const Condition& condition, const Selection& rows);
  Mask where_reached(const Timer& timer, const Selection& rows);
  Mask test(const BoundInstruction& operation, const Selection& rows);
  std::uint32_t execute(std::uint32_t index, const Selection& rows);
  inline bool try_state_operation(const Instruction& instruction, const Selection& rows);
  bool try_read_operation(const Instruction& instruction, const Selection& rows);
  void run_clock_operation(const Instruction& instruction, const Selection& rows);
  inline bool is_same_for_all(const Instruction& instruction);
  Word value_for_all(const Instruction& instruction, const Selection& rows);
  Word value_for_first(const Instruction& instruction, const Selection& rows);
  bool try_to_send(const Instruction& instruction, const Selection& rows);
  inline void set_all(Operand out, Word value, const Selection& rows);
  void spread_operands(const Instruction& instruction, Range rows);

  const Block& block_;
  ScalarFallback& fallback_;
  CommandBuffer& commands_;
  const Code* code_ = nullptr;
  bool reads_states_ = false;
  std::vector<BlockColumn> temporaries_;
  /// A temporary that is the same for all rows is kept as one word, which saves a pass.
  struct Scalar {
    Word value = 0;
    bool is_set = false;
  };
  std::vector<Scalar> scalars_;
  std::array<std::pair<const Instruction*, Word>, 64> world_values_{};  // a cache for value_for_all
  BlockColumn spare_{};

  std::vector<StateIndex> leaves_;
  std::vector<std::uint64_t>
      last_block_of_leaf_;  // by state: the latest of `block_number_` that had it among its leaves
  std::uint64_t block_number_ = 0;
};

}  // namespace stance::detail
