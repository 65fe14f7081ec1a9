// Records what depends on an agent's own clock: its time scale, the ticks that it misses, and the messages that it
// keeps.
#include <algorithm>
#include <utility>

#include "debug/skipped_rules.hpp"
#include "debug/trace_recorder.hpp"
#include "runtime/interpreter.hpp"

namespace stance::detail {

void TraceRecorder::follow_agent(const ExecutionContext& context, const Agent& agent) {
  select_agent(agent, context.host);
  if (!wants_detail()) return;
  AgentLog::Known& known = log_->known;
  const AgentClock& clock = *agent.clock;
  const std::optional<std::int64_t> before = std::exchange(known.host_tick, context.clock.tick);
  if (!before) {
    known.clock = clock;
    return;
  }
  // The game's C++ changes a clock with no instruction, so only the result shows it.
  if (word_of(clock.timescale) != word_of(known.clock.timescale)) note_timescale(context, clock);
  if (clock.frozen_until > known.clock.frozen_until) note_freeze(clock);
  known.clock = clock;
  if (*before == context.clock.tick) return;
  note_tick_begin(agent);
  // The engine erases these later, but they count as dropped from the start of the tick.
  for (const KeptMessage& message : known.kept) {
    if (message.has_expired(clock.now)) log_->add_step(R"("d",)" + kept_json(context, agent, message.open()));
  }
  drop_expired(known.kept, clock.now);
}

void TraceRecorder::note_tick_begin(const Agent& agent) {
  log_->known.has_seen_tick_begin = true;
  if (agent.clock->misses_tick && agent.running()) log_->add_step(agent.clock->frozen_until != 0 ? R"("z")" : R"("Z")");
}

void TraceRecorder::note_timescale(const ExecutionContext& context, const AgentClock& clock) {
  log_->add_step(R"("T",)" + value_writer(context.host).json(clock.timescale));
  log_->known.clock.timescale = clock.timescale;
}

void TraceRecorder::note_freeze(const AgentClock& clock) {
  log_->add_step(R"("F")", Deadline{Deadline::Kind::freeze, clock.frozen_until});
  log_->known.clock.frozen_until = clock.frozen_until;
}

std::string TraceRecorder::kept_json(const ExecutionContext& context, const Agent& agent,
                                     const IncomingMessage& message) {
  return json_text(to_text(message.events)) + "," + std::to_string(trace_id(message.sender, agent.id, context.host)) +
         "," + value_writer(context.host).message_json(message, false);
}

void TraceRecorder::remember_kept(const Agent& agent) {
  KeptMessages& kept = log_->known.kept;
  kept.clear();
  if (agent.kept != nullptr && agent.running()) kept = *agent.kept;
  drop_expired(kept, agent.clock->now);
}

void TraceRecorder::on_kept_message(const ExecutionContext& context) {
  follow_agent(context);
  if (!wants_detail()) return;
  log_->add_step(R"("j",)" + kept_json(context, context.agent, *context.message));
  remember_kept(context.agent);
}

void TraceRecorder::on_look(const ExecutionContext& /*context*/) { met_rules_.clear(); }

void TraceRecorder::on_rule_in_look(const Interpreter& interpreter, const Rule& rule, bool holds) {
  if (rule.hook != missing) return;  // A hook is reported when it is asked.
  forget_values();
  if (rule.is_guarded() && !interpreter.context.agent.program->code.has_effect(rule.guard.code, Effect::draws))
    on_guard(interpreter, rule);
  met_rules_.push_back({&rule, holds, false_part_, std::exchange(values_, {})});
}

// No rule is tried for a message that is kept, so the rules that the look has met are listed instead.
void TraceRecorder::on_keep(const ExecutionContext& context, std::span<const Rule* const> rules, double until) {
  follow_agent(context);
  for (const MetRule& met : rules.empty() ? std::span<const MetRule>{} : std::span<const MetRule>{met_rules_}) {
    if (met.holds && !met.rule->defers) {
      note_skipped(context, {met.rule, rules[0]});
    } else {
      note_met_rule(context, met);
    }
  }
  for (const SkippedRule& skipped : find_skipped_rules(context, rules, {})) note_skipped(context, skipped);
  if (!wants_detail()) return;
  log_->add_step(R"("k",)" + kept_json(context, context.agent, *context.message),
                 Deadline{Deadline::Kind::kept_message, until});
  remember_kept(context.agent);
}

// An agent looks at its kept messages whenever it settles. So a look is listed only if it has met an `if` that was
// false, and equal looks are listed once in a tick.
void TraceRecorder::on_still_kept(const ExecutionContext& context, const IncomingMessage& message) {
  std::erase_if(met_rules_, [](const MetRule& met) { return met.holds || met.rule->defers; });
  if (met_rules_.empty()) return;
  follow_agent(context);
  if (wants_detail()) {
    std::string look;
    for (const MetRule& met : met_rules_)
      look += " " + std::to_string(context.agent.program->index_of(*met.rule)) + met.values;
    if (!log_->known.looks.insert(std::move(look)).second) return;
    log_->add_step(R"("L",)" + kept_json(context, context.agent, message));
  }
  for (const MetRule& met : met_rules_) note_met_rule(context, met);
}

void TraceRecorder::note_met_rule(const ExecutionContext& context, const MetRule& met) {
  values_ = met.values;
  false_part_ = met.false_part;
  on_rule(context, *met.rule, met.holds ? RuleOutcome::kept : RuleOutcome::failed);
}

std::string TraceRecorder::status_json(const ExecutionContext& context, const Agent& agent, std::int64_t tick) {
  constexpr std::size_t most_listed = 20;
  remember_kept(agent);
  log_->known.looks.clear();
  std::string steps;
  if (!agent.running()) return steps;
  const auto add = [&](const std::string& items) { steps += "," + json_list(items); };
  const auto tick_of = [&](const Deadline& deadline) { return deadline.json(*agent.clock, context.clock, tick); };
  if (agent.clock->is_frozen(context.clock))
    add(R"("I",)" + tick_of({Deadline::Kind::freeze, agent.clock->frozen_until}));
  if (agent.clock->timescale != 1) {
    const char* kind = agent.clock->has_valid_timescale() ? R"("S",)" : R"("H",)";
    add(kind + value_writer(context.host).json(agent.clock->timescale));
  }
  const std::span<const KeptMessage> kept = log_->known.kept;
  for (const KeptMessage& message : kept.first(std::min(kept.size(), most_listed))) {
    add(R"("K",)" + kept_json(context, agent, message.open()) + "," +
        tick_of({Deadline::Kind::kept_message, message.until}));
  }
  if (kept.size() > most_listed) add(R"("M",)" + std::to_string(kept.size()));
  return steps;
}

}  // namespace stance::detail
