// What a hook can see and do, through stance::Context.
#include "stance/context.hpp"

#include "runtime/lookup.hpp"

namespace stance {
namespace {

using detail::Frame;
using detail::Target;

// The first request of an `update` or an `on_message` is its choice. Any other waits until the agent settles.
void request(const Frame& frame, const Target& target) {
  if (frame.decision != nullptr && !frame.decision->target.changes_state()) {
    *frame.decision = {target, frame.state};
  } else {
    frame.context->queue(detail::Request{target, frame.state});
  }
}

void change_own_clock(const Frame& frame, const detail::command::ChangeClock& change) {
  change_clock(frame.context->agent, change, frame.context->clock, frame.context->host);
}

bool request(const Frame& frame, const Name& name, std::optional<History> history) {
  const detail::StateIndex state =
      find_state(*frame.context->agent.program, name, frame.state, frame.context->host, frame.part);
  if (state != detail::missing) request(frame, {state, history});
  return state != detail::missing;
}

}  // namespace

bool Context<>::go(const Name& state) const { return request(frame_, state, std::nullopt); }
bool Context<>::resume(const Name& state, History history) const { return request(frame_, state, history); }
void Context<>::back() const { request(frame_, Target::previous()); }

bool Context<>::in(const Name& state) const {
  return is_in(frame_.context->agent, state, frame_.state, frame_.context->host, frame_.part);
}

std::string_view Context<>::current() const { return current_path(frame_.context->agent, frame_.state); }
std::string_view Context<>::previous() const { return previous_path(frame_.context->agent, frame_.state); }
AgentId Context<>::self() const { return frame_.context->agent.id; }

float Context<>::elapsed() const {
  const detail::Clock& clock = frame_.context->clock;
  return clock.seconds(frame_.context->agent.lasted(frame_.state));
}

const Message* Context<>::message() const { return frame_.context->public_message(); }
void Context<>::say(std::string_view text) const { frame_.context->notify({.type = Record::Type::say, .text = text}); }

void Context<>::raise(const EventSet& events, const Payload& with) const {
  const std::optional<Payload> fields =
      check_message(*frame_.context->agent.program, events, with, {}, frame_.context->host);
  frame_.context->raise(events, self(), fields ? *fields : with, false);
}

void Context<>::send(const Recipient& to, const EventSet& events, const SendOptions& options) const {
  const SendOptions own{.after = options.after, .with = options.with, .from = self()};
  frame_.context->host.execute({self(), detail::command::Send{&to, events, &own}});
}

void Context<>::cancel(const EventSet& events) const {
  frame_.context->host.execute({self(), detail::command::Cancel{detail::set_key(events)}});
}

bool Context<>::defer(std::optional<Seconds> time) const {
  detail::ExecutionContext& context = *frame_.context;
  if (context.message == nullptr || context.message->done != detail::missing) return false;
  const detail::ExactFloats exact;
  context.defer(time ? context.agent.clock->now + context.clock.length(static_cast<float>(time->count))
                     : detail::never);
  return true;
}

void Context<>::freeze(Seconds time) const {
  change_own_clock(frame_, detail::command::ChangeClock::freeze(time.count));
}

void Context<>::set_timescale(double scale) const {
  change_own_clock(frame_, detail::command::ChangeClock::set_timescale(scale));
}

bool Context<>::chance(double odds) const {
  return detail::chance_holds(static_cast<float>(odds), frame_.context->agent.draw());
}

std::int32_t Context<>::random(std::int32_t low, std::int32_t high) const {
  return detail::random_in_range(low, high, frame_.context->agent.draw());
}

float Context<>::random(double low, double high) const {
  return detail::random_in_range(static_cast<float>(low), static_cast<float>(high), frame_.context->agent.draw());
}

std::optional<Value> Context<>::read(const Name& variable, detail::OptionAs option_as) const {
  return read_named(frame_.context->agent, variable, option_as, frame_.context->host, frame_.part);
}

bool Context<>::write(const Name& variable, const Value& value) const {
  return write_named(frame_.context->agent, variable, value, frame_.context->clock, frame_.context->host);
}

const GamePointer& Context<>::game_pointer() const { return frame_.context->game; }

}  // namespace stance
