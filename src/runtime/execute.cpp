// Defines each operation of ir/operations.hpp for one agent.
#include "ir/arithmetic.hpp"
#include "runtime/interpreter.hpp"
#include "runtime/message_fields.hpp"
#include "runtime/timers.hpp"
#include "runtime/values.hpp"

namespace stance::detail {

void Interpreter::use_code(const Code& code) {
  code_ = &code;
  if (temporaries_.size() < code.temporaries) temporaries_.resize(code.temporaries);
  // No instruction writes to a literal. Treating all spaces alike saves a branch on every operand.
  base(Space::literal) = const_cast<Word*>(code.literals.data());
  base(Space::temporary) = temporaries_.data();
}

Word Interpreter::evaluate(const Code& code, const Expression& expression) {
  use_code(code);
  const Word result = value(expression);
  use_code(program().code);
  return result;
}

void Interpreter::run_in_batch(const Instruction& instruction, Word* temporaries, std::size_t stride) {
  std::size_t& own_stride = strides_[static_cast<std::size_t>(Space::temporary)];
  std::tie(base(Space::temporary), own_stride) = std::pair{temporaries, stride};
  run({&instruction, 1});
  std::tie(base(Space::temporary), own_stride) = std::pair{temporaries_.data(), std::size_t{1}};
}

void Interpreter::run(std::span<const Instruction> instructions) {
  for (std::size_t next = 0; next < instructions.size(); ++next) {
    const Instruction& step = instructions[next];
    if (is_arithmetic(step.op)) {
      with_arithmetic(step.op, [&](auto compute) { at(step.out) = compute(at(step.a), at(step.b), at(step.c)); });
    } else {
      next += execute(step);
    }
  }
}

// Runs an instruction that is not arithmetic, and returns how many instructions to skip after it.
std::uint32_t Interpreter::execute(const Instruction& step) {
  const Agent& self = context.agent;
  const Clock& clock = context.clock;
  const std::uint32_t item = step.item;
  const auto a = [&] { return at(step.a); };
  const auto b = [&] { return at(step.b); };
  const auto set = [&](auto result) { at(step.out) = word_of(result); };
  const auto timer = [&]() -> const Timer& { return program().timers[item]; };
  switch (step.op) {
    STANCE_ARITHMETIC_OPERATIONS(STANCE_CASE_LABEL) break;

    case Op::int_ticks: set(clock.seconds(as_int(a()))); break;
    case Op::real_ticks: set(clock.seconds(as_real(a()))); break;
    case Op::dt: set(clock.dt); break;
    case Op::self: set(self.id.number); break;
    case Op::index: set(context.index); break;
    case Op::elapsed: set(clock.seconds(self.lasted(item, clock.now))); break;
    case Op::in_state: set(self.is_active(item)); break;
    case Op::sender: set(context.message->sender.number); break;
    case Op::value: set(value_in(*context.message, static_cast<Type>(item))); break;
    case Op::field: set(field_in(*context.message, code_->fields[item])); break;
    case Op::matches: {
      const EventFilter& filter = program().filters[item];
      const IncomingMessage& message = *context.message;
      const bool is_done =
          message.done != missing && message.done == filter.done_state && self.is_complete(message.done);
      set(is_done || program().passes(filter, message.events, message.keys));
      break;
    }
    case Op::named_agent: set(context.host.find_agent(code_->names[item]).number); break;
    case Op::chance: set(chance_holds(as_real(a()), self.draw())); break;
    case Op::random_int: set(random_in_range(as_int(a()), as_int(b()), self.draw())); break;
    case Op::random_real: set(random_in_range(as_real(a()), as_real(b()), self.draw())); break;
    case Op::get_native: set(context.call(code_->natives[item], {})); break;
    case Op::run_native: context.call(code_->natives[item], {.word = a()}); break;

    case Op::skip_if: return a() != 0 ? item : 0;
    case Op::skip_unless: return a() == 0 ? item : 0;

    case Op::say:
    case Op::call: run_call(step); break;
    case Op::raise:
    case Op::send:
    case Op::cancel: run_mail(step); break;
    case Op::raise_fields:
    case Op::send_fields: run_mail_with_fields(step); break;

    case Op::start_timer: start_timer(self, timer(), clock, as_real(a())); break;
    case Op::timer_reached: set(reached(self.lasted(timer().state, clock.now), self.time(timer().mark))); break;
    case Op::restart_timer: restart_timer(self, timer(), clock); break;
    case Op::repeat_timer: repeat_timer(self, timer(), clock, as_real(a())); break;
    case Op::stop_timer: stop_timer(self, timer(), clock); break;

    case Op::enter_state:
      self.lane(item) = item;
      if (self.info(item).entry_time != missing) self.set_time(self.info(item).entry_time, clock.now);
      if (context.observers.want_all_records() && item != 0) notify_of_state(Record::Type::enter, item);
      break;
    case Op::run_enter_rules: run_rules(item, Phase::enter); break;
    case Op::complete_parents: complete_parents(item); break;
    case Op::notify_exit:
      if (context.observers.want_all_records() && item != 0) notify_of_state(Record::Type::exit, item);
      break;
    case Op::run_exit_rules: run_rules(item, Phase::exit); break;
    case Op::leave_state: self.lane(item) = program().lane_after_exit(item); break;
    case Op::clear_trail: truncate_trail(self, item); break;
  }
  return 0;
}

void Interpreter::notify_of_state(Record::Type type, StateIndex state) {
  context.notify({.type = type, .state = agent().node(state).path});
}

void Interpreter::run_call(const Instruction& instruction) {
  const CallSite& call = code_->call_sites[instruction.item];
  const bool is_observed = context.observers.want_all_records();
  if (!is_observed && !call.function.native) return;
  arguments_.clear();
  for (const Argument& argument : call.arguments.of(code_->arguments)) {
    arguments_.push_back(to_value(argument.type, at(argument.value), program(), *code_));
  }
  if (instruction.op == Op::say) {
    speech_.clear();
    for (const Value& piece : arguments_) append_text(piece, context.host, speech_);
    return context.notify({.type = Record::Type::say, .text = speech_});
  }
  if (is_observed) context.notify({.type = Record::Type::call, .name = call.name, .args = arguments_});
  if (program().has_owner) {
    context.call(call.function, {.args = arguments_});
  } else if (call.function.native) {
    context.host.execute({agent().id, command::Call{&call.function.native, arguments_}});
  }
}

void Interpreter::run_mail(const Instruction& instruction) {
  const MailTemplate& mail = code_->mail_templates[instruction.item];
  const Word value = at(instruction.c);
  if (instruction.op == Op::send) {
    context.host.execute({agent().id, command::Post{&mail, {at(instruction.a)}, as_real(at(instruction.b)), value}});
  } else if (instruction.op == Op::cancel) {
    context.host.execute({agent().id, command::Cancel{mail.events.set()}});
  } else {
    context.queue({.events = mail.events.events(),
                   .keys = mail.events.keys(),
                   .sender = agent().id,
                   .type = mail.type,
                   .value = value,
                   .origin = &mail.origin});
  }
}

void Interpreter::run_mail_with_fields(const Instruction& instruction) {
  const CallSite& site = code_->call_sites[instruction.item];
  const MailTemplate& mail = code_->mail_templates[site.mail];
  MessageFields fields;
  std::size_t index = 0;
  for (const Argument& argument : site.arguments.of(code_->arguments)) {
    fields.set(index, mail.field_keys[index], argument.type, at(argument.value));
    ++index;
  }
  if (instruction.op == Op::send_fields) {
    const Recipient to{AgentId{at(instruction.a)}};
    const SendOptions options{.after = as_real(at(instruction.b)), .with = fields, .from = agent().id};
    context.host.execute({agent().id, command::Send{&to, mail.events.with_label(), &options}});
    return;
  }
  // The context keeps the payload. The events stay those of the chart, since a batch does not copy them.
  context.raise({}, agent().id, fields, false);
  IncomingMessage& raised = context.raised.back();
  raised.events = mail.events.events();
  raised.keys = mail.events.keys();
  raised.origin = &mail.origin;
}

// While the regions of a parallel state finish one by one, the search goes on from the region that it found last time.
bool Interpreter::is_complete(StateIndex state) {
  if (!agent().node(state).parallel) return agent().is_complete(state);
  if (incomplete_children_.size() <= state) incomplete_children_.resize(program().tree.size(), missing);
  StateIndex& child = incomplete_children_[state];
  const bool is_child = child < program().tree.size() && agent().node(child).parent == state;
  child = agent().incomplete_child(state, is_child ? child : state + 1);
  return child == missing;
}

void Interpreter::complete_parents(StateIndex state) {
  // Hooks see this event. The message has no keys, so no rule's set of events matches it.
  static constexpr std::array done_events{Event{"done"}};
  StateIndex parent = agent().node(state).parent;
  if (parent == 0) *agent().status = Status::finished;
  for (; parent != 0 && is_complete(parent); parent = agent().node(parent).parent) {
    IncomingMessage done{.events = done_events, .sender = agent().id, .done = parent};
    if (const std::uint32_t named = agent().info(parent).done_mail; named != missing) {
      done.events = program().code.mail_templates[named].events.events();
      done.keys = program().code.mail_templates[named].events.keys();
    }
    context.queue(done);
  }
}

}  // namespace stance::detail
