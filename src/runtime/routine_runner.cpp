#include "runtime/routine_runner.hpp"

#include <array>
#include <utility>

#include "runtime/interpreter.hpp"

namespace stance::detail {

namespace {

template <class Result, class A, class B, class C>
Result apply_mixed(Result (*function)(const TickTime&, A, B, C), const Step& step, const RoutineCall& call) {
  return function(call.time, load<A>(call.address(step.a)), load<B>(call.address(step.b)),
                  load<C>(call.address(step.c)));
}

}  // namespace

Rest interpret_routine(const Routine& routine, RoutineCall& call) {
  std::array<Wide, Routine::most_temporaries> temporaries;  // Each is written before it is read.
  call.base(Location::Base::temporary) = reinterpret_cast<Byte*>(temporaries.data());
  call.base(Location::Base::literal) = reinterpret_cast<Byte*>(const_cast<Word*>(routine.literals.data()));
  const Step* const steps = routine.steps.data();
  // A load may have to wait for the addresses of earlier stores, so each step finds the address for the next.
  Byte* out = call.address(steps->out);
  for (const Step* next = steps;;) {
    const Step& step = *next++;
    const auto word = [&](Location location) { return load<Word>(call.address(location)); };
    const auto put = [&](auto value) { store(std::exchange(out, call.address(next->out)), value); };
#define STANCE_STEP_CASES(name, value)                                         \
  case Step::code_of(Step::Kind::compute, StepOp::name): put(value); continue; \
  case Step::code_of(Step::Kind::jump_unless, StepOp::name):                   \
    if ((value) == 0) next = steps + step.item;                                \
    break;
#define STANCE_ARITHMETIC_STEP(name, ...) STANCE_STEP_CASES(name, op::name(word(step.a), word(step.b), word(step.c)))
#define STANCE_MIXED_STEP(name, ...) STANCE_STEP_CASES(name, apply_mixed(op::name, step, call))
    switch (step.code) {
      STANCE_ARITHMETIC_OPERATIONS(STANCE_ARITHMETIC_STEP)
      STANCE_MIXED_OPERATIONS(STANCE_MIXED_STEP)
      case Step::code_of(Step::Kind::jump): next = steps + step.item; break;
      case Step::code_of(Step::Kind::leave): return static_cast<Rest>(step.item);
      case Step::code_of(Step::Kind::push_stamp): push_stamp(out, word(step.a), word(step.b), word(step.c)); break;
      default:
        const Rest rest = call.perform(call, static_cast<std::uint32_t>(&step - steps));
        if (rest == Rest::next_state) next = steps + step.item;
        if (rest < Rest::next_step) return rest;
    }
    out = call.address(next->out);
  }
}

CrowdRows Interpreter::crowd_rows(std::span<const Range> codes, Uniforms& uniforms) {
  uniforms[wants_changes_uniform] = word_of(context.observers.want_changes());
  Word* next = &uniforms[first_world_uniform];
  for (const Range code : codes) {
    Word& out = at(code_->instructions[code.end() - 1].out);  // It may be a variable, which must stay as it is.
    const Word before = out;
    run(code);
    *next++ = std::exchange(out, before);
  }
  return {agent().words,     agent().wides,   agent().stride,
          agent().constants, uniforms.data(), {agent().clock->now, context.clock.rate, agent().clock->dt}};
}

bool Interpreter::tick_by_kernel() {
  const RowKernel kernel = program().compiled.kernels->leaves[agent()[program().compiled.lane]].row;
  if (kernel == nullptr || context.observers.want_all_records() || agent().has_kept_messages()) return false;
  Uniforms uniforms;
  const StateIndex before = agent().lane(0);
  const Word result = kernel(crowd_rows(program().compiled.uniforms, uniforms), 0);
  if (result == RowResult::moved) ++moves_taken_;
  if (agent().lane(0) != before && context.observers.want_changes())
    context.notify({.type = Record::Type::change,
                    .state = agent().node(agent().lane(0)).path,
                    .previous = agent().node(before).path});
  return result != RowResult::left;
}

bool Interpreter::tick_by_routine() {
  if (context.draw_source != nullptr) return false;
  if (!program().has_owner) return program().compiled.kernels != nullptr && tick_by_kernel();
  if (!context.observers.empty() || agent().has_kept_messages()) return false;
  const MachineRoutine* routine = program().dispatch->ticks()[agent().lane(0)].routine;
  if (routine == nullptr) return false;
  struct Call : RoutineCall {
    Interpreter& interpreter;
    const Routine& routine;
  };
  const auto perform_step = [](RoutineCall& base, std::uint32_t step) {
    const Call& call = static_cast<Call&>(base);
    return call.interpreter.perform(call.routine.steps[step]);
  };
  Call call{{{}, {agent().clock->now, context.clock.rate, agent().clock->dt}, perform_step}, *this, *routine};
  const RoutineData data{agent().constants, reinterpret_cast<Byte*>(agent().words),
                         reinterpret_cast<Byte*>(agent().wides), agent().owner};
  finish_routine(run_routine(*routine, data, call));
  return true;
}

void Interpreter::finish_routine(Rest rest) {
  if (rest == Rest::first_settling) return run_tick(*this, TickStage::first_settling);
  if (rest == Rest::last_settling || context.has_queued_work()) settle();
}

Rest Interpreter::perform(const Step& step) {
  if (step.kind == Step::Kind::leave_if_queued)
    return context.has_queued_work() ? Rest::first_settling : Rest::next_step;
  const Rule& rule = program().rules[step.rule];
  Move move;
  const bool is_chosen = step.kind == Step::Kind::fire ? fire(rule, move) : try_rule(rule, move);
  return after_step(rule, is_chosen, move);
}

Rest Interpreter::after_step(const Rule& rule, bool is_chosen, Move& move) {
  // The routine can go on only while nothing that it takes for granted has changed.
  const bool is_as_before = agent().running() && context.observers.empty();
  if (is_as_before && !(is_chosen && !move.exited.empty())) return is_chosen ? Rest::next_state : Rest::next_step;
  const std::span<const Rule> rules = program().rules_of(rule.state, Phase::tick);
  for (const Rule* later = &rule + 1; !is_chosen && later != rules.data() + rules.size(); ++later)
    is_chosen = try_rule(*later, move);
  if (rule.state == 0) return Rest::first_settling;
  // The chart has no regions, so the states that have yet to tick are those inside this one that were not left.
  const StateIndex end = is_chosen && !move.exited.empty() ? move.exited.first : program().tree.size();
  if (end > rule.state + 1) tick_states({rule.state + 1, end - rule.state - 1});
  return Rest::last_settling;
}

}  // namespace stance::detail
