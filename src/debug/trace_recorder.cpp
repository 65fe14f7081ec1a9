#include "debug/trace_recorder.hpp"

#include <utility>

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
  if (instruction.out.space() == Space::agent && instruction.out.index() < variables.size() &&
      !variables[instruction.out.index()].getter)
    return &variables[instruction.out.index()];
  if (instruction.op != Op::run_native) return nullptr;
  for (const SlotInfo& variable : variables) {
    if (variable.setter && variable.setter.object == code.natives[instruction.item].native.object) return &variable;
  }
  return nullptr;
}

}  // namespace

TraceRecorder::TraceRecorder(std::shared_ptr<TraceLog> trace, std::string machine, std::uint32_t id)
    : trace_(std::move(trace)), machine_(std::move(machine)) {
  require(trace_ != nullptr, "a Tracer cannot observe after it was moved from");
  machine_id_ = id != 0 ? id : first_machine_id + trace_->machines++;
}

TraceRecorder::TraceRecorder(std::shared_ptr<TraceLog> trace, const AgentDirectory& directory)
    : trace_(std::move(trace)), directory_(&directory) {
  require(trace_ != nullptr, "a Tracer cannot observe after it was moved from");
}

TraceRecorder::~TraceRecorder() {
  if (trace_->leader == this) trace_->leader = nullptr;
}

bool TraceRecorder::list_followed(std::vector<AgentId>& ids) const {
  const TracerOptions& options = trace_->options();
  if (options.follow.empty() || options.counts_all) return false;
  for (const auto& [id, log] : logs_) {
    if (log != nullptr && directory_->locate({id}) != nullptr) ids.push_back({id});
  }
  for (const std::string& name : options.follow) {
    if (const AgentId agent = directory_->find_as_printed(name)) ids.push_back(agent);
    const std::uint32_t group = directory_->find_group(name);
    if (group == missing || group == GroupTable::all) continue;
    std::size_t room = trace_->room_in_sample();
    directory_->groups()[group].for_each([&](AgentId member) {
      if (room == 0 || logs_.contains(member.number)) return room > 0;
      ids.push_back(member);
      return --room > 0;
    });
  }
  return true;
}

void TraceRecorder::on_record(const ExecutionContext& context, const Record& record) {
  if (record.type == Record::Type::spawn) return note_spawn(context, record.by);
  if (record.type == Record::Type::remove) return note_removal(context);
  follow_agent(context);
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
  follow_agent(context);
  const auto index = context.agent.program->index_of(rule);
  false_part_ = first_false_part(chart_->parts(index), interpreter);
  if (wants_detail())
    values_ = term_values(chart_->terms(index).guard, rule.guard, interpreter, value_writer(context.host));
}

void TraceRecorder::on_rule(const ExecutionContext& context, const Rule& rule, RuleOutcome outcome) {
  follow_agent(context);
  const auto index = context.agent.program->index_of(rule);
  // A row for any event is also tried for `done`, which it could never defer.
  if (rule.defers && context.message->done != missing) return forget_values();
  const bool has_fired = outcome == RuleOutcome::ran || outcome == RuleOutcome::hook || outcome == RuleOutcome::kept;
  if (has_fired || (outcome == RuleOutcome::chosen && rule.hook == missing)) chart_->count_firing(index, 1);
  if (outcome == RuleOutcome::lost) chart_->count_firing(index, -1);
  if (outcome == RuleOutcome::chosen) {
    winners_.push_back(&rule);
  } else if (!has_fired) {
    note_miss(context, rule, outcome, outcome == RuleOutcome::failed ? false_part_ : 0);
  }
  if (!wants_detail()) return;
  if (outcome == RuleOutcome::failed && chart_->parts(index).size() > 1)
    values_ += "," + json_list(std::to_string(false_part_));
  std::optional<Deadline> due;
  if (outcome == RuleOutcome::waiting) {
    const Agent& agent = context.agent;
    const double left = agent.time(agent.program->timers[rule.timer].mark) - agent.lasted(rule.state);
    due = {Deadline::Kind::timer, agent.clock->now + left};
  }
  log_->add_outcome(index, outcome, values_ + weights_json(index), due);
  forget_values();
}

void TraceRecorder::on_moves(const ExecutionContext& context, std::span<const Move> moves) {
  follow_agent(context);
  for (const SkippedRule& skipped : find_skipped_rules(context, winners_, moves)) note_skipped(context, skipped);
  winners_.clear();
}

void TraceRecorder::note_skipped(const ExecutionContext& context, const SkippedRule& skipped) {
  if (skipped.false_part) return note_miss(context, *skipped.rule, RuleOutcome::failed, *skipped.false_part);
  if (skipped.has_no_winner) return note_miss(context, *skipped.rule, RuleOutcome::nowhere, 0);
  const Program& program = *context.agent.program;
  const std::size_t winner = program.index_of(*skipped.winner);
  note_miss(context, *skipped.rule, RuleOutcome::skipped, winner);
  if (wants_detail())
    log_->add_outcome(program.index_of(*skipped.rule), RuleOutcome::skipped, "," + json_list(std::to_string(winner)));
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
  follow_agent(context);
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
  const AgentClock& clock = *context.agent.clock;
  if (instruction.op == Op::set_timescale) return note_timescale(context, clock);
  if (instruction.op == Op::freeze && clock.is_frozen(context.clock)) return note_freeze(clock);
  follow_agent(context);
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
  follow_agent(context, agent);
  // The log may have begun during this tick, as it does after a save is loaded.
  if (wants_detail() && !log_->known.has_seen_tick_begin) note_tick_begin(agent);
  chart_->count_agent(agent, *tick_, is_first_);
  if (log_ != nullptr) end_tick_of_log(context, agent, *tick_);
}

void TraceRecorder::end_tick_of_log(const ExecutionContext& context, const Agent& agent, std::int64_t tick) {
  for (const SlotInfo& variable : agent.program->variables()) {
    if (wants_detail() && variable.type == Type::agent) trace_id({agent.get(variable)}, {}, context.host);
  }
  trace_->end_tick(*log_, agent, {tick, context.clock, wants_detail() ? status_json(context, agent, tick) : ""});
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
