// Connects a Tracer to a world or a machine, and turns what happens there into entries of the tracer's TraceLog.
#include <cmath>
#include <utility>

#include "debug/trace_log.hpp"
#include "runtime/machine_runtime.hpp"
#include "runtime/values.hpp"
#include "world/world_runtime.hpp"

namespace stance {
namespace detail {
namespace {

// Machines get ids from here upwards, which is above any id that a world is likely to give out.
constexpr std::uint32_t first_machine_id = 0x80000000;

std::string call_text(const Record& record, const Host& host) {
  std::string text = std::string{record.name} + "(";
  for (const Value& argument : record.args) {
    if (&argument != record.args.data()) text += ", ";
    append_text(argument, host, text);
  }
  return text + ")";
}

class TraceRecorder final : public TraceListener {
 public:
  /// `machine` is the name of the machine that is observed. A world has none, since it names its own agents.
  TraceRecorder(std::shared_ptr<TraceLog> trace, std::optional<std::string> machine)
      : trace_(std::move(trace)), machine_(std::move(machine)) {
    require(trace_ != nullptr, "a Tracer cannot observe after it was moved from");
    if (machine_) machine_id_ = first_machine_id + trace_->machines++;
  }
  TraceRecorder(const TraceRecorder&) = delete;
  TraceRecorder& operator=(const TraceRecorder&) = delete;

  ~TraceRecorder() override {
    if (trace_->leader == this) trace_->leader = nullptr;
  }

  void on_record(const ExecutionContext& context, const Record& record) override {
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

  void on_message(const ExecutionContext& context) override {
    select_agent(context.agent, context.host);
    const IncomingMessage& message = *context.message;
    if (log_ == nullptr && !(message.is_mail && logs_.contains(message.sender.number))) return;
    const std::string events = json_text(to_text(message.events));
    if (message.is_mail) note_mail(context, events);
    if (!wants_detail()) return;
    const std::string sender = std::to_string(trace_id(message.sender, context.agent.id, context.host));
    log_->add_step(message.is_mail ? R"("m",)" + events + "," + sender : R"("e",)" + events);
  }

  void on_guard(const Interpreter& interpreter, const Rule& rule) override {
    const ExecutionContext& context = interpreter.context;
    select_agent(context.agent, context.host);
    const auto index = context.agent.program->index_of(rule);
    if (wants_detail()) values_ = term_values(chart_->terms(index), rule, interpreter);
  }

  void on_rule(const ExecutionContext& context, const Rule& rule, RuleOutcome outcome) override {
    select_agent(context.agent, context.host);
    const auto index = context.agent.program->index_of(rule);
    if (outcome == RuleOutcome::ran || outcome == RuleOutcome::hook ||
        (outcome == RuleOutcome::chosen && rule.hook == missing))
      chart_->count_firing(index, 1);
    if (outcome == RuleOutcome::lost) chart_->count_firing(index, -1);
    if (!wants_detail()) return;
    if (outcome == RuleOutcome::waiting) {
      const double left = context.agent.time(context.agent.program->timers[rule.timer].mark) -
                          context.agent.lasted(rule.state, context.clock.now);
      values_ += "," + json_real(static_cast<double>(context.clock.tick + offset_) + std::ceil(left - slack));
    }
    log_->add_outcome(index, outcome, std::exchange(values_, {}));
  }

  void on_tick_end(const ExecutionContext& context) override {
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

  void on_agent(const ExecutionContext& context, const Agent& agent) override {
    select_agent(agent, context.host);
    chart_->count_agent(agent, *tick_, is_first_);
    if (log_ == nullptr) return;
    for (const SlotInfo& variable : agent.program->variables()) {
      if (wants_detail() && variable.type == Type::agent) trace_id({agent.get(variable)}, {}, context.host);
    }
    trace_->end_tick(*log_, agent, *tick_);
  }

 private:
  bool wants_detail() const { return log_ != nullptr && log_->takes_detail(); }

  /// Points `chart_` and `log_` at the logs of this agent. `log_` is null if the agent has no log.
  void select_agent(const Agent& agent, const Host& host) {
    const bool is_same_chart = agent.program->source.get() == source_;
    if (is_same_chart && agent.id == agent_) return;
    if (!is_same_chart) chart_ = &trace_->chart(*agent.program);
    source_ = agent.program->source.get();
    agent_ = agent.id;
    const std::uint32_t key = machine_ ? 0 : agent.id.number;
    const auto found = logs_.find(key);
    log_ = found == logs_.end() ? nullptr : found->second;
    if (last_charts_.size() <= key) last_charts_.resize(key + std::size_t{1});
    const auto chart = static_cast<std::uint32_t>(chart_->number() + 1);
    if (std::exchange(last_charts_[key], chart) == chart) return;

    // The agent is new, or its chart has been reloaded.
    ++chart_->agents;
    if (log_ == nullptr && !trace_->may_sample(*chart_)) return;
    std::string name = machine_ ? *machine_ : host.name_of(agent.id);
    log_ = trace_->add_agent(machine_ ? machine_id_ : key, std::move(name), *chart_, log_ != nullptr);
    if (log_ != nullptr || found != logs_.end()) logs_[key] = log_;
  }

  /// Returns the id that an agent has in the trace, and makes sure that the trace knows the agent's name.
  std::uint32_t trace_id(AgentId id, AgentId self, const Host& host) {
    if (machine_ && id == self) return machine_id_;
    if (id && !trace_->knows_name(id.number)) trace_->add_name(id.number, host.name_of(id));
    return id.number;
  }

  void note_mail(const ExecutionContext& context, const std::string& events) {
    constexpr std::size_t most_letters_per_tick = 200;
    if (!trace_->takes_mail()) return;
    if (log_ == nullptr && mail_.size() >= most_letters_per_tick) return trace_->skip_mail();
    const std::uint32_t sender = trace_id(context.message->sender, context.agent.id, context.host);
    mail_.push_back(std::to_string(sender) + "," +
                    std::to_string(trace_id(context.agent.id, context.agent.id, context.host)) + "," + events);
  }

  std::shared_ptr<TraceLog> trace_;
  std::optional<std::string> machine_;
  std::uint32_t machine_id_ = 0;
  std::optional<std::int64_t> tick_;  // the last tick that has ended, on the trace's clock
  std::int64_t offset_ = 0;           // what to add to the observed clock to get the trace's clock
  bool is_first_ = true;              // No time has passed yet.

  std::vector<std::uint32_t> last_charts_;  // by agent id: the number of its last chart plus 1, or 0
  std::unordered_map<std::uint32_t, AgentLog*> logs_;
  AgentId agent_;
  const ChartDraft* source_ = nullptr;
  ChartLog* chart_ = nullptr;
  AgentLog* log_ = nullptr;

  std::string values_;             // the terms of the `if` that was just evaluated, as JSON
  std::vector<std::string> mail_;  // the letters of the present tick, as JSON
};

}  // namespace
}  // namespace detail

Tracer::Tracer(TracerOptions options) : trace_(std::make_shared<detail::TraceLog>(std::move(options))) {}

std::string Tracer::json() const { return trace_->json(); }

ObserverId World::observe(const Tracer& tracer) {
  runtime_->require_idle();
  return runtime_->observers().add(std::make_shared<detail::TraceRecorder>(tracer.trace_, std::nullopt),
                                   runtime_->interpreter.context);
}

ObserverId detail::MachineCore::observe(const Tracer& tracer, std::string_view name) {
  return runtime().context().observers.add(std::make_shared<TraceRecorder>(tracer.trace_, std::string{name}),
                                           runtime().context());
}

}  // namespace stance
