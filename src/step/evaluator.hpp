// Runs instructions for one agent.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "step/turn.hpp"

namespace stance::detail {

class Evaluator {
 public:
  explicit Evaluator(Turn& turn) : turn_(turn) {}

  /// Points at the turn's agent and at the code that ranges refer to. Call it when either changes.
  void bind(const Code& code);

  void run(Range range) {
    if (!range.empty()) run(range.of(code_->instructions));
  }

  Word value(const Expression& expression) {
    run(expression.code);
    return at(expression.result);
  }

 private:
  Word& at(Operand operand) const {
    const auto space = static_cast<std::size_t>(operand.space());
    return bases_[space][operand.index() * strides_[space]];
  }

  void run(std::span<const Instruction> instructions);
  Word read(const Instruction& instruction) const;
  void act(const Instruction& instruction);
  void speak(const Instruction& instruction);

  Turn& turn_;
  const Code* code_ = nullptr;
  std::array<Word*, 4> bases_{};  // by Space
  std::array<std::size_t, 4> strides_{1, 1, 1, 1};
  std::vector<Word> temporaries_;
  std::vector<Value> arguments_;
  std::string speech_;
};

/// The values of a chart's constants at the clock's rate.
std::vector<Word> work_out_constants(const Program& program, const Clock& clock, Host& host);

}  // namespace stance::detail
