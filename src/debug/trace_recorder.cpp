#include "debug/trace_recorder.hpp"

#include <cmath>
#include <utility>

#include "runtime/values.hpp"

namespace stance::detail {
namespace {

// Above any id that a world is likely to give.
constexpr std::uint32_t first_machine_id = 0x80000000;

std::string call_text(const Record& record, const Host& host) {
  std::string text = std::string{record.name} + "(";
  for (const Value& argument : record.args) {
    if (&argument != record.args.data()) text += ", ";
    append_text(argument, host, text);
  }
  return text + ")";
}

}  // namespace

TraceRecorder::TraceRecorder(std::shared_ptr<TraceLog> trace, std::optional<std::string> machine)
    : trace_(std::move(trace)), machine_(std::move(machine)) {
  require(trace_ != nullptr, "a Tracer cannot observe after it was moved from");
  if (machine_) machine_id_ = first_machine_id + trace_->machines++;
}

TraceRecorder::~TraceRecorder() {
  if (trace_->leader == this) trace_->leader = nullptr;
}

void TraceRecorder::select_agent(const Agent& agent, const Host& host) {
  const bool is_same_chart = agent.program->source.get() == source_;
  if (is_same_chart && agent.id == agent_) return;
  if (!is_same_chart) chart_ = &trace_->chart(*agent.program);
  source_ = agent.program->source.get();
  agent_ = agent.id;
  const std::uint32_t place = machine_ ? 0 : agent.id.number;
  const auto found = logs_.find(place);
  log_ = found == logs_.end() ? nullptr : found->second;
  if (charts_seen_.size() <= place) charts_seen_.resize(place + std::size_t{1});
  const auto chart = static_cast<std::uint32_t>(chart_->number() + 1);
  if (std::exchange(charts_seen_[place], chart) == chart) return;

  // It is new, or has been reloaded.
  ++chart_->agents;
  if (log_ == nullptr && !trace_->may_take(*chart_)) return;
  std::string name = machine_.value_or("");
  if (!machine_) host.append_name(agent.id, name);
  log_ = trace_->take(machine_ ? machine_id_ : place, std::move(name), *chart_, log_ != nullptr);
  if (log_ != nullptr || found != logs_.end()) logs_[place] = log_;
}

std::uint32_t TraceRecorder::trace_id(AgentId id, AgentId self, const Host& host) {
  if (machine_ && id == self) return machine_id_;
  if (id && !trace_->knows_name(id.number)) {
    std::string name;
    host.append_name(id, name);
    trace_->name(id.number, name);
  }
  return id.number;
}

void TraceRecorder::on_record(const ExecutionContext& context, const Record& record) {
  select_agent(context.agent, context.host);
  const bool is_entry = record.type == Record::Type::enter;
  if (is_entry || (record.type == Record::Type::exit && wants_detail())) {
    const StateIndex state = context.agent.program->tree.find(record.state, 0);
    if (is_entry) chart_->count_entry(state);
    if (wants_detail()) log_->add_step((is_entry ? R"("+",)" : R"("-",)") + std::to_string(state));
  }
  if (record.type == Record::Type::say && wants_detail()) log_->add_step(R"("s",)" + json_text(record.text));
  if (record.type == Record::Type::call && wants_detail())
    log_->add_step(R"("c",)" + json_text(call_text(record, context.host)));
}

void TraceRecorder::on_message(const ExecutionContext& context) {
  select_agent(context.agent, context.host);
  const IncomingMessage& message = *context.message;
  if (log_ == nullptr && !(message.is_mail && logs_.contains(message.sender.number))) return;
  const std::string events = json_text(to_text(message.events));
  if (message.is_mail) note_mail(context, events);
  if (!wants_detail()) return;
  const std::string sender = std::to_string(trace_id(message.sender, context.agent.id, context.host));
  log_->add_step(message.is_mail ? R"("m",)" + events + "," + sender : R"("e",)" + events);
}

void TraceRecorder::note_mail(const ExecutionContext& context, const std::string& events) {
  constexpr std::size_t busy_tick = 200;
  if (!trace_->takes_mail()) return;
  if (log_ == nullptr && mail_.size() >= busy_tick) return trace_->skip_mail();
  const std::uint32_t sender = trace_id(context.message->sender, context.agent.id, context.host);
  mail_.push_back(std::to_string(sender) + "," +
                  std::to_string(trace_id(context.agent.id, context.agent.id, context.host)) + "," + events);
}

void TraceRecorder::on_guard(const Interpreter& interpreter, const Rule& row) {
  const ExecutionContext& context = interpreter.context;
  select_agent(context.agent, context.host);
  const auto index = context.agent.program->index_of(row);
  if (wants_detail()) values_ = term_values(chart_->terms(index), row, interpreter);
}

void TraceRecorder::on_rule(const ExecutionContext& context, const Rule& row, RuleOutcome outcome) {
  select_agent(context.agent, context.host);
  const auto index = context.agent.program->index_of(row);
  if (outcome == RuleOutcome::ran || outcome == RuleOutcome::hook ||
      (outcome == RuleOutcome::chosen && row.hook == missing))
    chart_->count_firing(index, 1);
  if (outcome == RuleOutcome::lost) chart_->count_firing(index, -1);
  if (!wants_detail()) return;
  if (outcome == RuleOutcome::waiting) {
    const double left = context.agent.time(context.agent.program->timers[row.timer].mark) -
                        context.agent.lasted(row.state, context.clock.now);
    values_ += "," + json_real(static_cast<double>(context.clock.tick + offset_) + std::ceil(left - slack));
  }
  log_->add_outcome(index, outcome, std::exchange(values_, {}));
}

void TraceRecorder::on_tick_end(const ExecutionContext& context) {
  if (machine_ && !tick_) offset_ = trace_->leading_tick - context.clock.tick;
  is_first_ = !tick_ && context.clock.tick == 0;
  if (tick_ && context.clock.tick + offset_ <= *tick_) {
    if (context.clock.tick + offset_ < *tick_) trace_->note_rewind(*tick_);
    offset_ = *tick_ + 1 - context.clock.tick;
  }
  tick_ = context.clock.tick + offset_;
  if (trace_->leader == nullptr) trace_->leader = this;
  if (trace_->leader == this) trace_->leading_tick = *tick_;
  trace_->note_tick(*tick_, context.clock.rate);
  for (const std::string& letter : mail_) trace_->add_mail(*tick_, letter);
  mail_.clear();
}

void TraceRecorder::on_agent(const ExecutionContext& context, const Agent& agent) {
  select_agent(agent, context.host);
  chart_->count_agent(agent, *tick_, is_first_);
  if (log_ == nullptr) return;
  for (Slot slot = 0; wants_detail() && slot < agent.program->variables().size(); ++slot) {
    if (agent.program->variables()[slot].type == Type::agent)
      trace_id({agent.get(agent.program->variables()[slot])}, {}, context.host);
  }
  trace_->end_tick(*log_, agent, *tick_);
}

}  // namespace stance::detail
