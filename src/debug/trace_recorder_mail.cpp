// Records the life of each letter: its sending, and then its delivery or the reason why it was not delivered.
#include <algorithm>
#include <utility>

#include "debug/trace_recorder.hpp"
#include "debug/trace_values.hpp"
#include "runtime/execution_context.hpp"

namespace stance::detail {
namespace {

// A step holds a number of ticks instead of a tick, so that the steps of two ticks can be equal and be kept once.
std::string delay_json(std::int64_t ticks) { return ticks > 0 ? std::to_string(ticks) : "null"; }

}  // namespace

AgentLog* TraceRecorder::log_of(AgentId id, const ExecutionContext& context) const {
  if (machine_ && id != context.agent.id) return nullptr;
  const auto found = logs_.find(machine_ ? 0 : id.number);
  return found == logs_.end() ? nullptr : found->second;
}

SentLetter::Route TraceRecorder::route_of(const ExecutionContext& context, const LetterReport& report) const {
  const auto id = [&](AgentId agent) { return machine_ && agent == context.agent.id ? machine_id_ : agent.number; };
  return {id(report.message.sender), id({report.to}), report.to_group, json_text(to_text(report.message.events))};
}

// Recording a letter takes far longer than delivering it, and a world halts only after millions.
bool TraceRecorder::is_in_mail_storm(const ExecutionContext& context) {
  constexpr std::size_t most_letters = 100'000;
  if (++letters_in_tick_ > most_letters) trace_->end_mail(present_tick(context));
  return letters_in_tick_ > most_letters;
}

void TraceRecorder::on_message(const ExecutionContext& context) {
  constexpr std::size_t most_letters_per_tick = 1000;
  follow_agent(context);
  const IncomingMessage& message = *context.message;
  if (!message.is_mail) {
    if (!wants_detail()) return;
    const std::string fields = value_writer(context.host).fields_json(message);
    return log_->add_step(R"("e",)" + json_text(to_text(message.events)) + (fields.empty() ? "" : "," + fields));
  }
  if (log_ == nullptr && log_of(message.sender, context) == nullptr) return;
  if (log_ != nullptr && is_in_mail_storm(context)) return;
  const SentLetter::Route route = route_of(context, {.message = message, .to = context.agent.id.number});
  const std::optional<SentLetter> sent =
      is_delivering_to_group_ ? group_letter_ : trace_->pending_mail().take(route, context.clock.now);
  // The names of the fields may have been unknown at the sending, if the game sent the letter before any agent ran.
  std::string value = value_writer(context.host).fields_json(message);
  if (value.empty()) value = sent ? sent->value : value_writer(context.host).message_json(message, false);
  const std::string sender = std::to_string(trace_id(message.sender, context.agent.id, context.host));
  if (wants_detail()) {
    const std::string delay = delay_json(sent ? present_tick(context) - sent->tick : 0);
    log_->add_step(R"("m",)" + route.events + "," + sender + "," + delay + "," + value);
  }
  if (!trace_->takes_mail()) return;
  if (log_ == nullptr && mail_.size() >= most_letters_per_tick) return trace_->skip_mail();
  mail_.push_back(sender + "," + std::to_string(trace_id(context.agent.id, context.agent.id, context.host)) + "," +
                  route.events + "," + (sent ? std::to_string(sent->tick) : "null") + "," + value);
}

void TraceRecorder::on_letter(const ExecutionContext& context, const LetterReport& report) {
  if (logs_.empty() && tick_) return;
  switch (report.kind) {
    case LetterReport::Kind::sent:
    case LetterReport::Kind::passed_to_game: return note_sending(context, report);
    case LetterReport::Kind::undeliverable:
      if (const auto letter = trace_->pending_mail().take(route_of(context, report), context.clock.now))
        note_undeliverable(context, report.message.sender, *letter);
      return;
    case LetterReport::Kind::forwarded:
      trace_->pending_mail().take(route_of(context, report), context.clock.now);
      return;
    case LetterReport::Kind::group_begins:
      group_letter_ = trace_->pending_mail().take(route_of(context, report), context.clock.now);
      is_delivering_to_group_ = true;
      return;
    case LetterReport::Kind::group_is_empty:
      if (group_letter_) note_undeliverable(context, report.message.sender, *group_letter_);
      return;
    case LetterReport::Kind::group_ends: is_delivering_to_group_ = false; return;
  }
}

void TraceRecorder::note_sending(const ExecutionContext& context, const LetterReport& report) {
  AgentLog* log = log_of(report.message.sender, context);
  // On the first tick, a recipient that will get a log may not have been spawned yet.
  if (log == nullptr && tick_ && !report.to_group && log_of({report.to}, context) == nullptr) return;
  if (log != nullptr && is_in_mail_storm(context)) return;
  const std::int64_t delay = context.clock.delay(report.seconds);
  const std::int64_t tick = present_tick(context);
  // Between two steps, the observed clock is one tick behind the tick that is being recorded.
  const bool is_between_steps = tick_ && context.clock.tick + offset_ == *tick_;
  const std::int64_t due_tick = std::max(tick, tick + delay - (is_between_steps ? 1 : 0));
  const bool is_named = report.to_group || report.kind == LetterReport::Kind::passed_to_game;
  const ValueWriter writer = value_writer(context.host);
  const std::string name =
      json_text(is_named && !report.name.empty() ? std::string{report.name} : writer.name_of({report.to}));
  trace_id(report.message.sender, context.agent.id, context.host);
  SentLetter letter{
      .route = route_of(context, report),
      .set = report.set,
      .due = context.clock.now + static_cast<double>(delay),
      .tick = tick,
      .due_tick = due_tick,
      .recipient = is_named ? name : std::to_string(trace_id({report.to}, context.agent.id, context.host)),
      .value = writer.message_json(report.message, sends_value_)};
  if (log != nullptr && log->takes_detail())
    log->add_step(R"("p",)" + letter.route.events + "," + name + "," + delay_json(due_tick - tick) + "," +
                  letter.value);
  if (report.kind == LetterReport::Kind::sent) trace_->add_pending(std::move(letter));
}

void TraceRecorder::note_undeliverable(const ExecutionContext& context, AgentId sender, const SentLetter& letter) {
  const std::int64_t tick = present_tick(context);
  trace_->add_undelivered(tick, letter, 'u');
  AgentLog* log = log_of(sender, context);
  if (log == nullptr || !log->takes_detail()) return;
  const std::string name =
      letter.route.to_group ? letter.recipient : json_text(value_writer(context.host).name_of({letter.route.to}));
  log->add_step(R"("u",)" + letter.route.events + "," + name + "," + delay_json(tick - letter.tick) + "," +
                letter.value);
}

void TraceRecorder::on_cancel(const ExecutionContext& context, AgentId sender, std::uint64_t set) {
  trace_->pending_mail().cancel(machine_ && sender == context.agent.id ? machine_id_ : sender.number, set);
}

void TraceRecorder::forget_mail_of_others(const ExecutionContext& context) {
  trace_->pending_mail().forget_if([&](const SentLetter& letter) {
    const SentLetter::Route& route = letter.route;
    return !route.to_group && log_of({route.sender}, context) == nullptr && log_of({route.to}, context) == nullptr;
  });
}

void TraceRecorder::end_mail_of_tick() {
  for (const std::string& letter : mail_) trace_->add_mail(*tick_, letter);
  mail_.clear();
  letters_in_tick_ = 0;
  for (const SentLetter& letter : trace_->pending_mail().take_cancelled()) trace_->add_undelivered(*tick_, letter, 'c');
}

}  // namespace stance::detail
