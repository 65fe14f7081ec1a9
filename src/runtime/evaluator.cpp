#include "runtime/evaluator.hpp"

#include "ir/arithmetic.hpp"
#include "runtime/values.hpp"

namespace stance::detail {

void Evaluator::change_code(const Code& code) {
  code_ = &code;
  if (temporaries_.size() < code.temporaries) temporaries_.resize(code.temporaries);
  // No instruction writes to a literal; sharing one table with the other spaces saves a branch on every operand.
  base(Space::literal) = const_cast<Word*>(code.literals.data());
  base(Space::temporary) = temporaries_.data();
}

void Evaluator::run_with(const Instruction& instruction, Word* temporaries, std::size_t apart) {
  base(Space::temporary) = temporaries;
  stride(Space::temporary) = apart;
  run({&instruction, 1});
  base(Space::temporary) = temporaries_.data();
  stride(Space::temporary) = 1;
}

void Evaluator::run(std::span<const Instruction> instructions) {
  for (std::size_t next = 0; next < instructions.size(); ++next) {
    const Instruction& step = instructions[next];
    if (with_operation(step.op, [&](auto apply) { at(step.out) = apply(at(step.a), at(step.b), at(step.c)); }))
      continue;
    if (step.op == Op::skip_if || step.op == Op::skip_unless) {
      if ((at(step.a) != 0) == (step.op == Op::skip_if)) next += step.item;
    } else if (is_action(step.op)) {
      act(step);
    } else {
      at(step.out) = read(step);
    }
  }
}

Word Evaluator::read(const Instruction& instruction) const {
  const Agent& agent = turn_.agent;
  const Clock& clock = turn_.clock;
  const Word a = at(instruction.a);
  const Word b = at(instruction.b);
  switch (instruction.op) {
    case Op::int_ticks: return word_of(clock.seconds(as_int(a)));
    case Op::real_ticks: return word_of(clock.seconds(as_real(a)));
    case Op::dt: return word_of(clock.dt);
    case Op::elapsed: return word_of(clock.seconds(agent.lasted(instruction.item, clock.now)));
    case Op::in_state: return word_of(agent.is_active(instruction.item));
    case Op::self: return agent.id.number;
    case Op::index: return word_of(turn_.index);
    case Op::sender: return turn_.arrival->sender.number;
    case Op::value: return value_in(*turn_.arrival, static_cast<Type>(instruction.item));
    case Op::named_agent: return turn_.host.find(code_->names[instruction.item]).number;
    case Op::ask: return turn_.run(code_->natives[instruction.item], {});
    case Op::chance: return word_of(unit_of(agent.draw()) < as_real(a));
    case Op::random_int: return word_of(between(as_int(a), as_int(b), agent.draw()));
    default: return word_of(between(as_real(a), as_real(b), agent.draw()));
  }
}

void Evaluator::act(const Instruction& instruction) {
  if (instruction.op == Op::say || instruction.op == Op::call) return speak(instruction);
  if (instruction.op == Op::invoke) {
    turn_.run(code_->natives[instruction.item], {.word = at(instruction.a)});
    return;
  }
  const Mailing& mailing = code_->mailings[instruction.item];
  const AgentId self = turn_.agent.id;
  if (instruction.op == Op::raise) {
    turn_.raised.push_back({.events = mailing.signal.events(),
                            .keys = mailing.signal.keys(),
                            .sender = self,
                            .type = mailing.type,
                            .value = at(instruction.c),
                            .origin = &mailing.origin});
  } else if (instruction.op == Op::send) {
    turn_.host.post(*code_, mailing, self, {at(instruction.a)}, as_real(at(instruction.b)), at(instruction.c));
  } else {
    turn_.host.cancel(self, mailing.signal.set());
  }
}

void Evaluator::speak(const Instruction& instruction) {
  const Phrase& phrase = code_->phrases[instruction.item];
  const bool traced = turn_.observers.want_trace();
  if (!traced && !phrase.function.native) return;
  arguments_.clear();
  for (const Argument& argument : phrase.arguments.of(code_->arguments)) {
    arguments_.push_back(to_value(argument.type, at(argument.value), *turn_.agent.program, *code_));
  }
  if (instruction.op == Op::say) {
    speech_.clear();
    for (const Value& piece : arguments_) append_text(piece, turn_.host, speech_);
    return turn_.tell({.type = Record::Type::say, .text = speech_});
  }
  if (traced) turn_.tell({.type = Record::Type::call, .name = phrase.name, .args = arguments_});
  if (turn_.agent.program->has_owner) {
    turn_.run(phrase.function, {.args = arguments_});
  } else if (phrase.function.native) {
    turn_.host.call_later(phrase.function.native, turn_.agent.id, arguments_);
  }
}

std::vector<Word> work_out_constants(const Program& program, const Clock& clock, Host& host) {
  const ExactFloats exact;
  std::vector<Word> constants(program.constants.size());
  ExecutionContext turn{host, clock};
  turn.agent = {.program = &program, .constants = constants.data()};
  Evaluator evaluator{turn};
  evaluator.bind(program.code);
  for (std::size_t index = 0; index < constants.size(); ++index) {
    constants[index] = evaluator.value(program.constants[index]);
  }
  return constants;
}

}  // namespace stance::detail
