// Runs code for an agent while a tracer listens. The results are the same, but the listeners hear of each instruction.
#include "runtime/interpreter.hpp"

namespace stance::detail {

void Interpreter::run_traced(Range code) {
  for (std::uint32_t index = code.first; index < code.end(); ++index) {
    const Instruction& instruction = code_->instructions[index];
    if (has_effect(instruction.op, Effect::skips)) {
      if ((at(instruction.a) != 0) == (instruction.op == Op::skip_if)) index += instruction.item;
      continue;
    }
    for (TraceListener* listener : context.observers.listeners()) listener->before_instruction(instruction);
    run({&instruction, 1});
    for (TraceListener* listener : context.observers.listeners()) listener->on_instruction(*this, *code_, instruction);
  }
}

void Interpreter::run_traced_moves(std::span<const Move> moves) {
  struct TracedBackend {
    Interpreter& interpreter;

    void run(Range code) const { interpreter.run_traced(code); }
    void update_trail(const TrailUpdate& update) const { interpreter.update_trail(update); }
  };
  for (TraceListener* listener : context.observers.listeners()) listener->on_moves(context, moves);
  TracedBackend backend{*this};
  run_moves(backend, moves, in_chart_order(moves));
}

void Interpreter::run_input(const Code& code, Range actions, std::string_view text) {
  if (actions.empty()) return;
  for (TraceListener* listener : context.observers.listeners()) listener->on_input(context, text);
  use_code(code);
  is_traced() ? run_traced(actions) : run(actions);
  use_code(program().code);
}

}  // namespace stance::detail
