// Defines each operation of ir/operations.hpp for one agent.
#include "ir/arithmetic.hpp"
#include "runtime/interpreter.hpp"
#include "runtime/message_fields.hpp"
#include "runtime/query_total.hpp"
#include "runtime/shared_variables.hpp"
#include "runtime/timers.hpp"
#include "runtime/values.hpp"
#include "runtime/world_view.hpp"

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

command::Post Interpreter::evaluate_mail(const Code& code, const Expression& expression, const MailTemplate& mail) {
  use_code(code);
  const Word result = value(expression);
  const command::Post post{&mail, agent().id, 0, result, values_of(mail.arguments).data()};
  use_code(program().code);
  return post;
}

std::span<const Word> Interpreter::values_of(Range arguments) {
  if (words_.size() < arguments.count) words_.resize(arguments.count);
  Word* next = words_.data();
  for (const Argument& argument : arguments.of(code_->arguments)) *next++ = at(argument.value);
  return {words_.data(), arguments.count};
}

void Interpreter::run_in_batch(const Code& code, const Instruction& instruction, Word* temporaries,
                               std::size_t stride) {
  if (&code != code_) use_code(code);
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
    case Op::dt: set(self.clock->dt); break;
    case Op::timescale: set(self.clock->timescale); break;
    case Op::set_timescale: run_clock_change(command::ChangeClock::Kind::set_timescale, step); break;
    case Op::freeze: run_clock_change(command::ChangeClock::Kind::freeze, step); break;
    case Op::self: set(self.id.number); break;
    case Op::index: set(context.index); break;
    case Op::elapsed: set(clock.seconds(self.lasted(item))); break;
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
    case Op::get_shared: set(context.host.shared_variables().of(program(), item)); break;
    case Op::set_shared: context.host.shared_variables().of(program(), item) = a(); break;
    case Op::read_other: context.host.view().read(code_->properties[item], std::array{a()}, &at(step.out)); break;
    case Op::count: set(context.host.view().count(code_->groups[item].key, self.id)); break;
    case Op::query:
    case Op::pick: run_query(step); break;
    case Op::spawn: run_spawn(step); break;
    case Op::remove: context.host.execute({self.id, command::AskRemoval{{a()}}}); break;
    case Op::remove_group: context.host.execute({self.id, command::AskGroupRemoval{code_->names[item].key}}); break;
    case Op::chance:
      set(draw([odds = as_real(a())](std::uint64_t number) { return chance_holds(odds, number); }));
      break;
    case Op::random_int: set(draw_between(as_int(a()), as_int(b()))); break;
    case Op::random_real: set(draw_between(as_real(a()), as_real(b()))); break;
    case Op::get_native: set(context.call(code_->natives[item], {})); break;
    case Op::run_native: context.call(code_->natives[item], {.word = a()}); break;

    case Op::skip_if: return a() != 0 ? item : 0;
    case Op::skip_unless: return a() == 0 ? item : 0;

    case Op::say:
    case Op::call: run_call(step); break;
    case Op::function: run_function(step); break;
    case Op::raise:
    case Op::send:
    case Op::cancel: run_mail(step); break;

    case Op::start_timer: start_timer(self, timer(), clock, as_real(a())); break;
    case Op::timer_reached: set(reached(self.lasted(timer().state), self.time(timer().mark))); break;
    case Op::restart_timer: restart_timer(self, timer(), clock); break;
    case Op::repeat_timer: repeat_timer(self, timer(), clock, as_real(a())); break;
    case Op::stop_timer: stop_timer(self, timer(), clock); break;

    case Op::enter_state:
      self.lane(item) = item;
      if (self.info(item).entry_time != missing) self.set_time(self.info(item).entry_time, self.clock->now);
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

void Interpreter::run_clock_change(command::ChangeClock::Kind kind, const Instruction& instruction) {
  change_clock(context.agent, {kind, as_real(at(instruction.a))}, context.clock, context.host);
}

void Interpreter::read_arguments(const CallSite& call) {
  arguments_.clear();
  for (const Argument& argument : call.arguments.of(code_->arguments)) {
    arguments_.push_back(to_value(argument.type, at(argument.value), program(), *code_));
  }
}

void Interpreter::run_function(const Instruction& instruction) {
  const CallSite& call = code_->call_sites[instruction.item];
  read_arguments(call);
  at(instruction.out) = context.call(call.function, {.args = arguments_.data(), .word = agent().id.number});
}

void Interpreter::run_call(const Instruction& instruction) {
  const CallSite& call = code_->call_sites[instruction.item];
  const bool is_observed = context.observers.want_all_records();
  if (!is_observed && !call.function.native) return;
  read_arguments(call);
  if (instruction.op == Op::say) {
    speech_.clear();
    for (const Value& piece : arguments_) append_text(piece, context.host, speech_);
    return context.notify({.type = Record::Type::say, .text = speech_});
  }
  if (is_observed) context.notify({.type = Record::Type::call, .name = call.name, .args = arguments_});
  if (program().has_owner) {
    context.call(call.function, {.args = arguments_.data(), .word = agent().id.number});
  } else if (call.function.native) {
    context.host.execute({agent().id, command::Call{&call.function.native, arguments_}});
  }
}

void Interpreter::run_mail(const Instruction& instruction) {
  const MailTemplate& mail = code_->mail_templates[instruction.item];
  const Word value = at(instruction.c);
  if (instruction.op == Op::send) {
    const Word* arguments = mail.arguments.empty() ? nullptr : values_of(mail.arguments).data();
    const command::Post post{&mail, {at(instruction.a)}, as_real(at(instruction.b)), value, arguments};
    if (mail.looped_readers != nullptr) return post_to_readers(post);
    context.host.execute({agent().id, post});
  } else if (instruction.op == Op::cancel) {
    context.host.execute({agent().id, command::Cancel{mail.events.set()}});
  } else if (!mail.field_tags.empty()) {
    raise_with_fields(mail);
  } else {
    context.queue({.events = mail.events.events(),
                   .keys = mail.events.keys(),
                   .sender = agent().id,
                   .type = mail.type,
                   .value = value,
                   .origin = &mail.origin});
  }
}

// The context keeps the payload. The events stay those of the chart, since a batch does not copy them.
void Interpreter::raise_with_fields(const MailTemplate& mail) {
  context.raise({}, agent().id, fields_payload(mail, values_of(mail.arguments).data()), false);
  IncomingMessage& raised = context.raised.back();
  raised.events = mail.events.events();
  raised.keys = mail.events.keys();
  raised.origin = &mail.origin;
}

void Interpreter::run_query(const Instruction& instruction) {
  const Query& query = *code_->queries[instruction.item];
  QueryResult result =
      query.loop ? run_loop(query) : context.host.run_query(query, values_of(query.arguments), agent().id);
  if (!result.list.empty()) {
    const auto last = static_cast<std::int32_t>(result.list.size() - 1);
    result.value = result.list[static_cast<std::size_t>(draw_between(0, last))];
  }
  at(instruction.out) = result.value;
}

QueryResult Interpreter::run_loop(const Query& query) {
  Word result = 0;
  QueryTotal total{query, result, passing_members_};
  context.host.view().list_members(query.group.key, members_);
  for (const Word member : members_) {
    at(query.loop->member) = member;
    if (value(query.loop->test) == 0) continue;
    query.kind == Query::Kind::count ? total.add_count(1) : total.add(member, value(query.loop->measure));
  }
  return {result, passing_members_};
}

void Interpreter::post_to_readers(command::Post post) {
  for (const Word reader : run_loop(*post.mail->looped_readers).list) {
    post.to = {reader};
    if (post.to != agent().id) context.host.execute({agent().id, post});
  }
}

void Interpreter::run_spawn(const Instruction& instruction) {
  const std::shared_ptr<const SpawnSite>& site = code_->spawn_sites[instruction.item];
  if (as_int(at(instruction.a)) < 1) return;
  const Word count = at(instruction.a);
  // Values that draw nothing are the same for every newcomer. If there is no room, the world halts and needs none.
  const bool differs = code_->has_effect(site->value_code, Effect::draws) &&
                       (as_int(count) <= limits::batched_spawns || context.host.view().has_room_for(*site, count));
  spawn_values_.clear();
  for (Word left = differs ? count : 1; left > 0; --left) {
    run(site->value_code);
    for (const Argument& argument : site->arguments.of(code_->arguments)) spawn_values_.push_back(at(argument.value));
  }
  context.host.execute({agent().id, command::AskSpawn{&site, count, spawn_values_}});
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
