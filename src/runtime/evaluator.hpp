// Runs instructions for one agent.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "runtime/execution_context.hpp"

namespace stance::detail {

class Evaluator {
 public:
  explicit Evaluator(ExecutionContext& turn) : turn_(turn) {}

  /// Points at the turn's agent and at the code that ranges refer to. Call it when either changes.
  void bind(const Code& code) {
    if (&code != code_) change_code(code);
    base(Space::constant) = turn_.agent.constants;
    base(Space::variable) = turn_.agent.words;
    stride(Space::variable) = turn_.agent.stride;
  }

  /// Forgets the code, which may go away.
  void unbind() { code_ = nullptr; }

  void run(Range range) {
    if (!range.empty()) run(range.of(code_->instructions));
  }

  Word value(const Expression& expression) {
    run(expression.code);
    return at(expression.result);
  }

  /// A temporary keeps its value until the next expression runs.
  Word peek(Operand operand) const { return at(operand); }

  /// Runs one instruction whose temporaries lie in a batch's columns.
  void run_with(const Instruction& instruction, Word* temporaries, std::size_t apart);

 private:
  Word*& base(Space space) { return bases_[static_cast<std::size_t>(space)]; }
  std::size_t& stride(Space space) { return strides_[static_cast<std::size_t>(space)]; }
  void change_code(const Code& code);

  Word& at(Operand operand) const {
    const auto space = static_cast<std::size_t>(operand.space());
    return bases_[space][operand.index() * strides_[space]];
  }

  void run(std::span<const Instruction> instructions);
  Word read(const Instruction& instruction) const;
  void act(const Instruction& instruction);
  void speak(const Instruction& instruction);

  ExecutionContext& turn_;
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
