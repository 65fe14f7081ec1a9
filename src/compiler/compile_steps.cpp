// Compiles a statechart's executable content.
#include <bit>
#include <utility>

#include "compiler/actions.hpp"
#include "compiler/compile_routes.hpp"

namespace stance::detail {
namespace {

void compile_speech(const Unit& unit, const ContentDraft& step, const Setting& setting) {
  Emitter emit{unit, step.cell};
  std::vector<Argument> arguments;
  for (const ContentDraft::Piece& piece : step.speech) {
    Lexer lexer{piece.text, false};
    if (!piece.is_expression) unit.code.texts.push_back(piece.text);
    const Typed value = piece.is_expression ? ExpressionParser{emit, lexer, setting}.whole()
                                            : emit.literal(Type::text, size_of(unit.code.texts) - 1, {});
    arguments.push_back({value.type, value.operand});
  }
  emit.add({.op = Op::say, .item = size_of(unit.code.phrases)});
  unit.code.phrases.push_back({{}, {size_of(unit.code.arguments), size_of(arguments)}, {}});
  unit.code.arguments.insert(unit.code.arguments.end(), arguments.begin(), arguments.end());
}

void compile_mailing(const Unit& unit, const ContentDraft& step, Op op) {
  Emitter emit{unit, step.cell};
  const std::string label = Signal::label_mark + step.label;
  std::vector<Event> events{Event{step.cell.text}};
  if (!step.label.empty()) events.emplace_back(label);
  if (op != Op::cancel) unit.code.events.add(step.cell.text, Type::integer);
  const Operand self = op == Op::send ? emit.compute(Type::agent, {.op = Op::self}, {}).operand : Operand{};
  const Operand delay = emit.literal(Type::real, std::bit_cast<Word>(step.seconds), {}).operand;
  emit.add({.op = op, .a = self, .b = delay, .item = size_of(unit.code.mailings)});
  unit.code.mailings.push_back({Signal{events}, Type::integer, missing, step.cell.place});
}

}  // namespace

// A branch jumps out of the range that its test skips, which a batch could not follow: see `fixed_top`.
Range compile_steps(const Unit& unit, const std::vector<ContentDraft>& steps, StateIndex state) {
  std::vector<Instruction>& code = unit.code.instructions;
  const std::uint32_t start = size_of(code);
  const Setting setting{.state = state};
  std::vector<std::uint32_t> skips;  // whose lengths are not known yet
  const auto land = [&](std::uint32_t skip) { code[skip].item = size_of(code) - skip - 1; };
  for (const ContentDraft& step : steps) {
    switch (step.kind) {
      case ContentDraft::Kind::action: compile_actions(unit, step.cell, setting); break;
      case ContentDraft::Kind::say: compile_speech(unit, step, setting); break;
      case ContentDraft::Kind::raise: compile_mailing(unit, step, Op::raise); break;
      case ContentDraft::Kind::send: compile_mailing(unit, step, Op::send); break;
      case ContentDraft::Kind::cancel: compile_mailing(unit, step, Op::cancel); break;
      case ContentDraft::Kind::when: {
        const Operand test = compile_as(Type::boolean, unit, step.cell, step.cell.text, setting).result;
        skips.push_back(size_of(code));
        code.push_back({.op = Op::skip_unless, .a = test});
        break;
      }
      case ContentDraft::Kind::otherwise:
        code.push_back({.op = Op::skip_if, .a = literal_true});
        land(std::exchange(skips.back(), size_of(code) - 1));
        break;
      case ContentDraft::Kind::end:
        land(skips.back());
        skips.pop_back();
        break;
    }
  }
  return added_since(start, code);
}

}  // namespace stance::detail
