// Keeps the messages that an agent defers, and hands them back when something wants them.
#include <algorithm>
#include <utility>

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "runtime/interpreter.hpp"
#include "stance/detail/floats.hpp"

namespace stance::detail {

// An `if` that could draw counts as holding. What the game's C++ draws here is undone.
bool Interpreter::holds_for_look(const Rule& rule) {
  const Wide stream = agent().wide(Schema::random_stream);
  const std::span<const Condition> conditions = rule.conditions.of(program().conditions);
  const auto unmet = std::find_if_not(conditions.begin(), conditions.end(), [&](const Condition& condition) {
    return code_->has_effect(condition.test.code, Effect::draws) || value(condition.test) != 0;
  });
  agent().wide(Schema::random_stream) = stream;
  const bool holds = unmet == conditions.end();
  if (holds || unmet->outcome_if_false == RuleOutcome::failed) {
    for (TraceListener* listener : context.observers.listeners()) listener->on_rule_in_look(*this, rule, holds);
  }
  return holds;
}

Interpreter::Look Interpreter::look() {
  deferring_rules_.clear();
  hooks_met_.clear();
  for (TraceListener* listener : context.observers.listeners()) listener->on_look(context);
  bool is_chosen = false;
  bool is_wanted = false;
  search_outwards(Phase::event, [&](StateIndex state) {
    for (const Rule& rule : program().rules_of(state, Phase::event)) {
      if (!holds_for_look(rule)) continue;
      if (rule.hook != missing) hooks_met_.push_back(&rule);
      if (rule.defers) deferring_rules_.push_back(&rule);
      is_wanted = is_wanted || rule.hook == missing;
      is_chosen = is_chosen || !rule.transitions.empty();
      if (rule.defers || !rule.transitions.empty()) return true;
    }
    return false;
  });
  return {!is_chosen && !deferring_rules_.empty(), is_wanted};
}

// Offers the message to the hooks that the last look met. Returns true if one of them has taken it.
bool Interpreter::offer_to_hooks() {
  for (const Rule* hook : hooks_met_) {
    if (Move move; ask_hook(*hook, move)) {
      report(*hook, RuleOutcome::chosen);
      take({&move, 1});
      return true;
    }
  }
  return false;
}

// Returns true if nothing more is to be done with the message.
bool Interpreter::keep_if_rules_defer() {
  if (context.message->done != missing || !look().keeps) return false;
  handled_ = true;
  if (offer_to_hooks()) return true;
  double longest = 0;
  for (const Rule* rule : deferring_rules_) {
    longest = larger(longest, rule->keep_time ? context.clock.length(as_real(value(*rule->keep_time))) : never);
  }
  keep(agent().clock->now + longest, hooks_met_.empty() ? KeptMessage::Hooks::not_asked : KeptMessage::Hooks::declined);
  return true;
}

void Interpreter::keep_deferred_message(bool has_changed_state) {
  handled_ = true;
  deferring_rules_.clear();
  keep(std::exchange(context.deferred_until, {}).value_or(never),
       has_changed_state ? KeptMessage::Hooks::not_asked : KeptMessage::Hooks::deferred);
}

void Interpreter::keep(double until, KeptMessage::Hooks hooks) {
  KeptMessages& kept = context.host.kept_messages(context.agent);
  const IncomingMessage& message = *context.message;
  if (kept.size() == limits::kept_messages) drop_expired(kept, agent().clock->now);
  if (kept.size() < limits::kept_messages) {
    kept.emplace_back(KeptMessage::of(message, event_copies_.copy(message.events), until)).hooks = hooks;
    for (TraceListener* listener : context.observers.listeners()) listener->on_keep(context, deferring_rules_, until);
    return;
  }
  *agent().status = Status::stopped;
  const Cell cell = deferring_rules_.empty() ? Cell{} : program().draft_of(*deferring_rules_[0]).target;
  context.host.report(
      diagnose(Severity::error, cell, cell.text,
               quoted(context.host.name_of(agent().id)) + " was stopped, because it cannot keep " +
                   quoted(to_text(message.events)) + ": it keeps " + std::to_string(kept.size()) +
                   " messages already, which is the limit; give 'defer' a time, or take the messages sooner"),
      agent().id);
}

std::shared_ptr<const OwnedEvents> Interpreter::handle_kept_message() {
  drop_expired(*agent().kept, agent().clock->now);
  for (std::size_t index = 0; index < agent().kept->size(); ++index) {
    if ((*agent().kept)[index].hooks == KeptMessage::Hooks::deferred) continue;
    const IncomingMessage message = (*agent().kept)[index].open();
    context.message = &message;
    const Look found = look();
    context.message = nullptr;
    const bool is_for_rules = found.is_wanted && !found.keeps;
    if (!is_for_rules && (hooks_met_.empty() || (*agent().kept)[index].hooks == KeptMessage::Hooks::declined)) {
      for (TraceListener* listener : context.observers.listeners()) listener->on_still_kept(context, message);
      continue;
    }
    std::shared_ptr<const OwnedEvents> events = (*agent().kept)[index].events;
    if (offer_kept_message(index, is_for_rules)) return events;
  }
  return nullptr;
}

// Returns false if nothing has happened, and the message is still kept. It then has its old place and its old time.
bool Interpreter::offer_kept_message(std::size_t index, bool is_for_rules) {
  KeptMessages& list = *agent().kept;
  KeptMessage kept = std::move(list[index]);
  list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
  const IncomingMessage message = kept.open();
  const std::uint64_t changes = state_changes_;
  const std::size_t queued = context.raised.size() + context.requests.size();
  context.message = &message;
  for (TraceListener* listener : context.observers.listeners()) listener->on_kept_message(context);
  if (is_for_rules && select_moves(Phase::event)) take(moves_);
  const bool is_taken = is_for_rules || offer_to_hooks();
  const bool is_deferred = std::exchange(context.deferred_until, {}).has_value();
  if (!is_taken || is_deferred) {
    for (TraceListener* listener : context.observers.listeners()) listener->on_keep(context, {}, kept.until);
  }
  context.message = nullptr;
  if (is_taken && !is_deferred) return true;
  kept.hooks = changes != state_changes_ ? KeptMessage::Hooks::not_asked
               : is_deferred             ? KeptMessage::Hooks::deferred
                                         : KeptMessage::Hooks::declined;
  list.insert(list.begin() + static_cast<std::ptrdiff_t>(index), std::move(kept));
  return changes != state_changes_ || queued != context.raised.size() + context.requests.size();
}

}  // namespace stance::detail
