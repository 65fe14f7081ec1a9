#include "ir/step_writer.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace stance::detail {

namespace {

StepOp step_op(Op op) { return static_cast<StepOp>(op); }  // Both lists start with the arithmetic operations.

bool uses_floats(StepOp op) { return op >= StepOp::add_real && op != StepOp::now && op < StepOp::load_bool; }

}  // namespace

StepWriter::StepWriter(const Program& program, std::vector<Range>* uniforms) : program_(program), uniforms_(uniforms) {
  for (const BindingDraft& binding : program.source->bindings.variables) {
    if (binding.offset < 0 || !std::in_range<std::uint32_t>(binding.offset)) continue;
    members_[binding.load.object.get()] = {{Location::Base::member, static_cast<std::uint32_t>(binding.offset)},
                                           binding.type.type == Type::boolean};
  }
}

void StepWriter::place(Label label) {
  // A jump to the next step does nothing.
  while (last_step() != nullptr && last_step()->kind == Step::Kind::jump && last_step()->item == label)
    routine_.steps.pop_back();
  places_[label] = size_of(routine_.steps);
  last_place_ = size();
}

// Null if another step may jump to the point after it.
Step* StepWriter::last_step() { return size() > last_place_ ? &routine_.steps.back() : nullptr; }

void StepWriter::add(Step step) {
  step.rule = rule_;
  routine_.steps.push_back(step);
}

void StepWriter::jump_unless(Location test, Label label) {
  Step* const last = last_step();
  if (last == nullptr || last->kind != Step::Kind::compute || last->out != test ||
      test.base != Location::Base::temporary)
    return jump_unless(StepOp::copy, test, {}, label);
  *last = {Step::Kind::jump_unless, last->op, {}, last->a, last->b, last->c, label, rule_};
}

void StepWriter::jump_unless_active(StateIndex state, Label label) {
  const Range subtree = program_.tree[state].subtree;
  const Location lane = word(program_.states[state].lanes.first);
  if (subtree.count == 1) return jump_unless(StepOp::equal, lane, literal(state), label);
  jump_unless(StepOp::at_most_int, literal(subtree.first), lane, label);
  jump_unless(StepOp::less_int, lane, literal(subtree.end()), label);
}

void StepWriter::jump_if_changes_are_observed(Label label) {
  jump_unless(StepOp::logical_not, {Location::Base::uniform, wants_changes_uniform * std::uint32_t{sizeof(Word)}}, {},
              label);
}

void StepWriter::begin_rule(std::uint32_t rule, std::uint32_t kept_temporaries) {
  rule_ = rule;
  temporaries_ = kept_temporaries;
}

void StepWriter::undo(std::size_t size) {
  routine_.steps.resize(size);
  last_place_ = std::min(last_place_, size);
}

// A product that is only added to something takes no step of its own. It is still rounded before the sum.
void StepWriter::fuse_products() {
  std::vector<Step>& steps = routine_.steps;
  std::vector<bool> is_target(steps.size() + 1);
  for (const std::uint32_t place : places_) {
    if (place < steps.size()) is_target[place] = true;
  }
  const auto is_read_from = [&](std::size_t index, Location temporary) {
    for (; index < steps.size(); ++index) {
      if (steps[index].a == temporary || steps[index].b == temporary || steps[index].c == temporary) return true;
      if (steps[index].out == temporary) break;
    }
    return false;
  };
  std::vector<Step> kept;
  std::vector<std::uint32_t> new_places;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    new_places.push_back(size_of(kept));
    const Step& product = steps[index];
    Step& sum = steps[std::min(index + 1, steps.size() - 1)];
    const bool can_fuse = product.kind == Step::Kind::compute && product.op == StepOp::multiply_real &&
                          product.out.base == Location::Base::temporary && sum.kind == Step::Kind::compute &&
                          sum.op == StepOp::add_real && (sum.a == product.out) != (sum.b == product.out) &&
                          !is_target[index + 1] && !is_read_from(index + 2, product.out);
    if (can_fuse) {
      sum = {sum.kind,  StepOp::add_product, sum.out, sum.a == product.out ? sum.b : sum.a,
             product.a, product.b,           0,       sum.rule};
    } else {
      kept.push_back(product);
    }
  }
  for (std::uint32_t& place : places_) place = place < new_places.size() ? new_places[place] : missing;
  steps = std::move(kept);
}

Routine StepWriter::finish() {
  fuse_products();
  for (Step& step : routine_.steps) {
    if (step.has_target()) step.item = places_[step.item];
  }
  // Later steps come first, so that a chain of jumps takes one look each.
  for (std::size_t index = size(); index-- > 0;) {
    Step& step = routine_.steps[index];
    if (step.has_target() && routine_.steps[step.item].kind == Step::Kind::jump)
      step.item = routine_.steps[step.item].item;
    if (step.kind == Step::Kind::jump && routine_.steps[step.item].kind == Step::Kind::leave)
      step = {.kind = Step::Kind::leave, .item = routine_.steps[step.item].item, .rule = step.rule};
    step.code = Step::code_of(step.kind, step.op);
    routine_.uses_floats = routine_.uses_floats || uses_floats(step.op) || step.is_performed();
    routine_.performs = routine_.performs || step.is_performed();
  }
  return std::move(routine_);
}

Location StepWriter::literal(Word value) {
  const auto [entry, is_new] = literal_numbers_.try_emplace(value, size_of(routine_.literals));
  if (is_new) routine_.literals.push_back(value);
  return {Location::Base::literal, entry->second * std::uint32_t{sizeof(Word)}};
}

StepWriter::Place StepWriter::place_of(Operand operand) {
  const std::uint32_t index = operand.index();
  switch (operand.space()) {
    case Space::literal: return {literal(program_.code.literals[index])};
    case Space::constant: return {{Location::Base::constant, index * std::uint32_t{sizeof(Word)}}};
    case Space::temporary: return values_[index];
    case Space::agent: break;
  }
  const std::span<const SlotInfo> variables = program_.variables();
  const bool is_bool = program_.has_owner && index < variables.size() && !variables[index].getter &&
                       variables[index].type == Type::boolean;
  const std::uint32_t low_byte = is_bool && std::endian::native == std::endian::big ? sizeof(Word) - 1 : 0;
  return {{Location::Base::word, word(index).offset + low_byte}, is_bool};
}

Location StepWriter::read(const Place& place) {
  return place.is_bool ? to_temporary(StepOp::load_bool, place.location) : place.location;
}

Location StepWriter::read(Operand operand) { return read(place_of(operand)); }

Location StepWriter::to_temporary(StepOp op, Location a, Location b, Location c) {
  const Location out{Location::Base::temporary, temporaries_++ * std::uint32_t{sizeof(Wide)}};
  routine_.temporaries = std::max(routine_.temporaries, temporaries_);
  compute(out, op, a, b, c);
  return out;
}

void StepWriter::store(const Place& place, Location value) {
  Step* const last = last_step();
  if (place.is_bool) return compute(place.location, StepOp::store_bool, value);
  if (last == nullptr || last->kind != Step::Kind::compute || last->out != value ||
      value.base != Location::Base::temporary)
    return compute(place.location, StepOp::copy, value);
  last->out = place.location;
  --temporaries_;
}

void StepWriter::set(Operand out, StepOp op, Location a, Location b, Location c) {
  const bool is_temporary = out.space() == Space::temporary;
  const bool needs_no_step = op == StepOp::copy && (!is_temporary || a.base == Location::Base::uniform);
  const Location value = needs_no_step ? a : to_temporary(op, a, b, c);
  if (is_temporary) {
    values_[out.index()] = {value};
  } else {
    store(place_of(out), value);
  }
}

bool StepWriter::write(Range code) {
  skips_.clear();
  for (std::uint32_t index = code.first; index < code.end(); ++index) {
    std::erase_if(skips_, [&](const Skip& skip) { return skip.end <= index; });
    if (!write_instruction(index)) return false;
  }
  // One more may be needed to read the result.
  return uniforms_ != nullptr || temporaries_ < Routine::most_temporaries;
}

bool StepWriter::write_instruction(std::uint32_t index) {
  const Instruction& step = program_.code.instructions[index];
  const Op op = step.op;
  if (has_effect(op, Effect::uses_timer)) return write_timer(step);
  if (op == Op::get_native || op == Op::run_native) return write_member(step);
  if (has_effect(op, Effect::reads_world)) return write_uniform(index);
  if (has_effect(op, Effect::skips)) {
    const bool draws = program_.code.has_effect({index + 1, step.item}, Effect::draws);
    if (draws) skips_.push_back({index + 1 + step.item, op, read(step.a)});
    return true;
  }
  // A braced list is worked out from the left, so the steps have the same order with every compiler.
  const auto [a, b, c] = std::array{read(step.a), read(step.b), read(step.c)};
  if (is_arithmetic(op)) {
    set(step.out, step_op(op), a, b, c);
  } else if (op == Op::dt || op == Op::int_ticks || op == Op::real_ticks) {
    set(step.out, op == Op::dt ? StepOp::dt : op == Op::int_ticks ? StepOp::int_ticks : StepOp::real_ticks, a);
  } else if (op == Op::chance || op == Op::random_int || op == Op::random_real) {
    set(step.out,
        op == Op::chance       ? StepOp::chance
        : op == Op::random_int ? StepOp::random_int
                               : StepOp::random_real,
        a, b, draw());
  } else if (op == Op::elapsed) {
    set(step.out, StepOp::elapsed, wide(program_.states[step.item].entry_time));
  } else if (op == Op::in_state) {
    write_in_state(step);
  } else if (op == Op::enter_state) {
    write_lane(step.item, step.item);
    if (const Slot time = program_.states[step.item].entry_time; time != missing) compute(wide(time), StepOp::now);
  } else if (op == Op::leave_state) {
    write_lane(step.item, program_.lane_after_exit(step.item));
  } else {
    return has_effect(op, Effect::only_notifies);
  }
  return true;
}

Location StepWriter::draw() {
  Location is_needed = literal(1);
  for (const Skip& skip : skips_) {
    const Location goes_on = skip.op == Op::skip_if ? to_temporary(StepOp::logical_not, skip.test) : skip.test;
    is_needed = to_temporary(StepOp::logical_and, is_needed, goes_on);
  }
  const Location stream = wide(Schema::random_stream);
  compute(stream, StepOp::step_stream, stream, is_needed);
  return stream;
}

void StepWriter::write_in_state(const Instruction& instruction) {
  const Range subtree = program_.tree[instruction.item].subtree;
  const Location lane = word(program_.states[instruction.item].lanes.first);
  if (subtree.count == 1) return set(instruction.out, StepOp::equal, lane, literal(subtree.first));
  const Location is_not_before = to_temporary(StepOp::at_most_int, literal(subtree.first), lane);
  set(instruction.out, StepOp::logical_and, is_not_before,
      to_temporary(StepOp::less_int, lane, literal(subtree.end())));
}

// An earlier write to the lane is dropped, if no step since then could have seen it.
void StepWriter::write_lane(StateIndex state, StateIndex value) {
  const Location lane = word(program_.states[state].lanes.first);
  for (std::size_t index = size(); index-- > last_place_;) {
    const Step& step = routine_.steps[index];
    if ((step.kind != Step::Kind::compute && step.kind != Step::Kind::push_stamp) || step.a == lane || step.b == lane)
      break;
    if (step.out != lane) continue;
    routine_.steps.erase(routine_.steps.begin() + static_cast<std::ptrdiff_t>(index));
    break;
  }
  compute(lane, StepOp::copy, literal(value));
}

bool StepWriter::write_timer(const Instruction& instruction) {
  const Timer& timer = program_.timers[instruction.item];
  const Location entry = wide(program_.states[timer.state].entry_time);
  const Location mark = wide(timer.mark);
  const Op op = instruction.op;
  if (op == Op::timer_reached) set(instruction.out, StepOp::timer_reached, entry, mark);
  if (op == Op::start_timer) compute(mark, StepOp::to_length, read(instruction.a));
  if (op == Op::start_timer && timer.length != missing) compute(wide(timer.length), StepOp::copy_wide, mark);
  if (op == Op::restart_timer) compute(mark, StepOp::restart_mark, entry, wide(timer.length));
  if (op == Op::repeat_timer)
    compute(mark, StepOp::repeat_mark, entry, mark, to_temporary(StepOp::to_length, read(instruction.a)));
  if (op == Op::stop_timer) compute(mark, StepOp::end_of_time);
  return true;
}

// A member is read where its value is used. No action writes anything before that.
bool StepWriter::write_member(const Instruction& instruction) {
  const auto member = members_.find(program_.code.natives[instruction.item].native.object.get());
  if (member == members_.end()) return false;
  if (instruction.op == Op::run_native) {
    store(member->second, read(instruction.a));
  } else if (instruction.out.space() == Space::temporary) {
    values_[instruction.out.index()] = member->second;
  } else {
    store(place_of(instruction.out), read(member->second));
  }
  return true;
}

bool StepWriter::write_uniform(std::uint32_t index) {
  const Instruction& step = program_.code.instructions[index];
  const bool is_of_named = step.op == Op::read_other && program_.code.properties[step.item].agent != 0;
  if (uniforms_ == nullptr ||
      (step.op != Op::get_shared && step.op != Op::count && step.op != Op::named_agent && !is_of_named))
    return false;
  // The dot of a named agent directly follows the name.
  const Range code = is_of_named ? Range{index - 1, 2} : Range{index, 1};
  if (is_of_named && program_.code.instructions[code.first].op != Op::named_agent) return false;
  const auto is_it = [&](Range known) { return known.end() == code.end(); };
  const auto number =
      static_cast<std::uint32_t>(std::find_if(uniforms_->begin(), uniforms_->end(), is_it) - uniforms_->begin());
  if (first_world_uniform + number == most_uniforms) return false;
  if (number == uniforms_->size()) uniforms_->push_back(code);
  set(step.out, StepOp::copy, {Location::Base::uniform, (first_world_uniform + number) * std::uint32_t{sizeof(Word)}});
  return true;
}

}  // namespace stance::detail
