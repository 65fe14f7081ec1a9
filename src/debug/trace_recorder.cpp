#include "debug/trace_recorder.hpp"

#include <cmath>
#include <utility>

#include "debug/skipped_rules.hpp"
#include "runtime/interpreter.hpp"
#include "runtime/values.hpp"
#include "world/agent_directory.hpp"

namespace stance::detail {
namespace {

// Machines get ids from here upwards, which is above any id that a world is likely to give out.
constexpr std::uint32_t first_machine_id = 0x80000000;

std::string call_text(const Record& record, const ValueWriter& writer) {
  std::string text = std::string{record.name} + "(";
  for (const Value& argument : record.args) {
    if (&argument != record.args.data()) text += ", ";
    text += writer.text(argument);
  }
  return text + ")";
}

// Returns the variable that an instruction sets, or null.
const SlotInfo* assigned_variable(const Program& program, const Code& code, const Instruction& instruction) {
  const std::span<const SlotInfo> variables = program.variables();
  if (instruction.out.space() == Space::agent && instruction.out.index() < variables.size())
    return &variables[instruction.out.index()];
  if (instruction.op != Op::run_native) return nullptr;
  for (const SlotInfo& variable : variables) {
    if (variable.setter && variable.setter.object == code.natives[instruction.item].native.object) return &variable;
  }
  return nullptr;
}

}  // namespace

TraceRecorder::TraceRecorder(std::shared_ptr<TraceLog> trace, std::string machine)
    : trace_(std::move(trace)), machine_(std::move(machine)) {
  require(trace_ != nullptr, "a Tracer cannot observe after it was moved from");
  machine_id_ = first_machine_id + trace_->machines++;
}

TraceRecorder::TraceRecorder(std::shared_ptr<TraceLog> trace, const AgentDirectory& directory)
    : trace_(std::move(trace)), directory_(&directory) {
  require(trace_ != nullptr, "a Tracer cannot observe after it was moved from");
}

TraceRecorder::~TraceRecorder() {
  if (trace_->leader == this) trace_->leader = nullptr;
}

void TraceRecorder::on_record(const ExecutionContext& context, const Record& record) {
  if (record.type == Record::Type::spawn) return note_spawn(context, record.by);
  if (record.type == Record::Type::remove) return note_removal(context);
  select_agent(context.agent, context.host);
  const bool is_entry = record.type == Record::Type::enter;
  if (is_entry || (record.type == Record::Type::exit && wants_detail())) {
    const StateIndex state = context.agent.program->tree.find(record.state, 0);
    if (is_entry) chart_->count_entry(state);
    if (wants_detail()) log_->add_step((is_entry ? R"("+",)" : R"("-",)") + std::to_string(state));
  }
  if (record.type == Record::Type::say && wants_detail()) log_->add_step(R"("s",)" + json_text(record.text));
  if (record.type == Record::Type::call && wants_detail())
    log_->add_step(R"("c",)" + json_text(call_text(record, value_writer(context.host))));
}

void TraceRecorder::on_guard(const Interpreter& interpreter, const Rule& rule) {
  const ExecutionContext& context = interpreter.context;
  select_agent(context.agent, context.host);
  const auto index = context.agent.program->index_of(rule);
  false_part_ = first_false_part(chart_->parts(index), interpreter);
  if (wants_detail()) values_ = term_values(chart_->terms(index), rule, interpreter, value_writer(context.host));
}

void TraceRecorder::on_rule(const ExecutionContext& context, const Rule& rule, RuleOutcome outcome) {
  select_agent(context.agent, context.host);
  const auto index = context.agent.program->index_of(rule);
  if (outcome == RuleOutcome::ran || outcome == RuleOutcome::hook ||
      (outcome == RuleOutcome::chosen && rule.hook == missing))
    chart_->count_firing(index, 1);
  if (outcome == RuleOutcome::lost) chart_->count_firing(index, -1);
  if (outcome == RuleOutcome::chosen) {
    winners_.push_back(&rule);
  } else if (outcome != RuleOutcome::ran && outcome != RuleOutcome::hook) {
    note_miss(context, rule, outcome, outcome == RuleOutcome::failed ? false_part_ : 0);
  }
  if (!wants_detail()) return;
  if (outcome == RuleOutcome::failed && chart_->parts(index).size() > 1)
    values_ += "," + json_list(std::to_string(false_part_));
  if (outcome == RuleOutcome::waiting) {
    const double left =
        context.agent.time(context.agent.program->timers[rule.timer].mark) - context.agent.lasted(rule.state);
    values_ += "," + json_real(static_cast<double>(context.clock.tick + offset_) + std::ceil(left - slack));
  }
  log_->add_outcome(index, outcome, std::exchange(values_, {}));
}

void TraceRecorder::on_moves(const ExecutionContext& context, std::span<const Move> moves) {
  select_agent(context.agent, context.host);
  const Program& program = *context.agent.program;
  for (const auto& [rule, winner, false_part] : find_skipped_rules(context, winners_, moves)) {
    note_miss(context, *rule, false_part ? RuleOutcome::failed : RuleOutcome::skipped,
              false_part.value_or(program.index_of(*winner)));
    if (false_part || !wants_detail()) continue;
    log_->add_outcome(program.index_of(*rule), RuleOutcome::skipped,
                      "," + json_list(std::to_string(program.index_of(*winner))));
  }
  winners_.clear();
}

void TraceRecorder::note_miss(const ExecutionContext& context, const Rule& rule, RuleOutcome outcome,
                              std::size_t detail) {
  const Program& program = *context.agent.program;
  const std::uint32_t id = machine_ ? machine_id_ : context.agent.id.number;
  RuleMiss* kept =
      chart_->note_miss(program, program.index_of(rule), {outcome, detail, present_tick(context), id, wants_detail()});
  if (kept != nullptr) kept->agent_name = machine_ ? *machine_ : context.host.name_of(context.agent.id);
}

void TraceRecorder::on_input(const ExecutionContext& context, std::string_view text) {
  select_agent(context.agent, context.host);
  if (wants_detail()) log_->add_step(R"("i",)" + json_text(text));
}

void TraceRecorder::before_instruction(const Instruction& instruction) {
  sends_value_ = instruction.op == Op::send && instruction.c != Operand{};
}

void TraceRecorder::on_instruction(const Interpreter& interpreter, const Code& code, const Instruction& instruction) {
  const ExecutionContext& context = interpreter.context;
  sends_value_ = false;
  select_agent(context.agent, context.host);
  if (instruction.op == Op::remove) note_removal_request(context, {interpreter.at(instruction.a)});
  if (!wants_detail()) return;
  if (instruction.op == Op::set_shared) return note_shared_assignment(interpreter, instruction);
  const SlotInfo* variable = assigned_variable(*context.agent.program, code, instruction);
  if (variable == nullptr) return;
  const Word value = interpreter.at(variable->setter ? instruction.a : instruction.out);
  if (variable->type == Type::agent) trace_id({value}, {}, context.host);
  log_->add_assignment(variable->slot, value);
}

void TraceRecorder::note_shared_assignment(const Interpreter& interpreter, const Instruction& instruction) {
  const Program& globals = *interpreter.context.agent.program->world_names->globals;
  const SlotInfo& variable = globals.variables()[instruction.item];
  const Value value = to_value(variable.type, interpreter.at(instruction.a), globals, globals.code);
  log_->add_step(R"("g",)" + json_text(variable.name) + "," + value_writer(interpreter.context.host).json(value));
}

void TraceRecorder::on_tick_end(const ExecutionContext& context) {
  if (machine_ && !tick_) offset_ = trace_->leading_tick - context.clock.tick;
  if (!machine_ && !tick_) forget_mail_of_others(context);
  is_first_ = !tick_ && context.clock.tick == 0;
  if (tick_ && context.clock.tick + offset_ <= *tick_) {
    if (context.clock.tick + offset_ < *tick_) {
      trace_->note_rewind(*tick_);
      trace_->pending_mail().forget_if([&](const SentLetter& letter) { return letter.tick <= *tick_; });
    }
    offset_ = *tick_ + 1 - context.clock.tick;
  }
  tick_ = context.clock.tick + offset_;
  if (trace_->leader == nullptr) trace_->leader = this;
  if (trace_->leader == this) trace_->leading_tick = *tick_;
  trace_->note_tick(*tick_, context.clock.rate);
  trace_->note_shared(context.host.shared_variables(), machine_id_, *tick_, value_writer(context.host));
  end_mail_of_tick();
  seen_.forget_absent_agents();
  agent_ = {};  // So `on_agent` looks up every agent in `seen_`.
}

void TraceRecorder::on_agent(const ExecutionContext& context, const Agent& agent) {
  select_agent(agent, context.host);
  chart_->count_agent(agent, *tick_, is_first_);
  if (log_ != nullptr) end_tick_of_log(context, agent, *tick_);
}

void TraceRecorder::end_tick_of_log(const ExecutionContext& context, const Agent& agent, std::int64_t tick) {
  for (const SlotInfo& variable : agent.program->variables()) {
    if (wants_detail() && variable.type == Type::agent) trace_id({agent.get(variable)}, {}, context.host);
  }
  trace_->end_tick(*log_, agent, tick);
}

void TraceRecorder::select_agent(const Agent& agent, const Host& host) {
  const bool is_same_chart = agent.program->source.get() == source_;
  if (is_same_chart && agent.id == agent_) return;
  if (!is_same_chart) chart_ = &trace_->chart(*agent.program);
  source_ = agent.program->source.get();
  agent_ = agent.id;
  const std::uint32_t key = machine_ ? 0 : agent.id.number;
  const auto found = logs_.find(key);
  log_ = found == logs_.end() ? nullptr : found->second;
  const auto chart = static_cast<std::uint32_t>(chart_->number() + 1);
  if (std::exchange(seen_.chart_of(key), chart) == chart) return;

  // The agent is new, or its chart has been reloaded.
  if (++chart_->agents == 1) chart_->note_constants(agent, value_writer(host));
  if (log_ == nullptr && !trace_->may_sample(*chart_)) return;
  std::string name = machine_ ? *machine_ : host.name_of(agent.id);
  const auto is_in_group = [&](std::string_view group) {
    const std::uint32_t number = directory_ == nullptr ? missing : directory_->find_group(group);
    return number != missing && number != GroupTable::all && directory_->groups()[number].contains(agent.id);
  };
  log_ = trace_->add_agent(machine_ ? machine_id_ : key, std::move(name), is_in_group, *chart_, log_ != nullptr);
  if (log_ != nullptr || found != logs_.end()) logs_[key] = log_;
}

std::uint32_t TraceRecorder::trace_id(AgentId id, AgentId self, const Host& host) {
  if (machine_ && id == self) return machine_id_;
  if (id && !trace_->knows_name(id.number)) trace_->add_name(id.number, value_writer(host).name_of(id));
  return id.number;
}

std::int64_t TraceRecorder::present_tick(const ExecutionContext& context) const {
  if (tick_) return *tick_ + 1;
  return machine_ ? trace_->leading_tick : context.clock.tick;
}

}  // namespace stance::detail
