// What a hook can see and do, through stance::Context.
#include "stance/context.hpp"

#include "runtime/direct_run.hpp"
#include "runtime/lookup.hpp"

namespace stance {
namespace {

using detail::Decision;
using detail::Frame;

// A Machine has to borrow a runtime for this. So the functions that hooks call most use the three below instead.
detail::ExecutionContext& context_of(const Frame& frame) {
  return frame.context != nullptr ? *frame.context : frame.direct->runtime().context();
}

const detail::Program& program_of(const Frame& frame) {
  return frame.context != nullptr ? *frame.context->agent.program : frame.direct->setup().program;
}

detail::Agent agent_of(const Frame& frame) {
  return frame.context != nullptr ? frame.context->agent : frame.direct->agent();
}

std::uint64_t draw(const Frame& frame) { return agent_of(frame).draw(); }

// If there is no such state, it reports an error and returns `missing`.
inline detail::StateIndex find_state(const Frame& frame, const Name& name) {
  const detail::StateIndex state = program_of(frame).tree.find_named(name, frame.state, frame.part);
  if (state == detail::missing) find_state(program_of(frame), name, frame.state, context_of(frame).host, frame.part);
  return state;
}

// The first request of an `update` or an `on_message` is its choice. Any other waits until the agent settles.
void decide(const Frame& frame, const Decision& decision) {
  if (frame.decision.kind == Decision::Kind::open) {
    frame.decision = decision;
  } else {
    context_of(frame).queue(detail::Request{target_of(decision), frame.state});
  }
}

void change_own_clock(const Frame& frame, const detail::command::ChangeClock& change) {
  change_clock(context_of(frame).agent, change, context_of(frame).clock, context_of(frame).host);
}

}  // namespace

bool Context<>::request(const Frame& frame, const Name& state, std::optional<History> history) {
  const detail::StateIndex found = find_state(frame, state);
  if (found == detail::missing) return false;
  const Decision::Kind resume = history == History::deep ? Decision::Kind::resume_deep : Decision::Kind::resume_shallow;
  decide(frame, {history ? resume : Decision::Kind::go, found});
  return true;
}

bool Context<>::resume(const Name& state, History history) const { return request(frame_, state, history); }
void Context<>::back() const { decide(frame_, {Decision::Kind::back}); }

bool Context<>::in(const Name& state) const {
  const detail::StateIndex found = find_state(frame_, state);
  return found != detail::missing && agent_of(frame_).is_active(found);
}

std::string_view Context<>::current() const { return current_path(agent_of(frame_), frame_.state); }
std::string_view Context<>::previous() const { return previous_path(agent_of(frame_), frame_.state); }
AgentId Context<>::self() const { return agent_of(frame_).id; }

float Context<>::elapsed() const {
  if (frame_.context != nullptr) return frame_.context->clock.seconds(frame_.context->agent.lasted(frame_.state));
  detail::AgentClock clock{.now = frame_.direct->now()};
  detail::Agent agent = frame_.direct->agent();
  agent.clock = &clock;
  return detail::to_seconds(agent.lasted(frame_.state), frame_.direct->setup().options.rate);
}

const Message* Context<>::message() const { return context_of(frame_).public_message(); }
void Context<>::say(std::string_view text) const {
  context_of(frame_).notify({.type = Record::Type::say, .text = text});
}

void Context<>::raise(const EventSet& events, const Payload& with) const {
  const std::optional<Payload> fields =
      check_message(*context_of(frame_).agent.program, events, with, {}, context_of(frame_).host);
  context_of(frame_).raise(events, self(), fields ? *fields : with, false);
}

void Context<>::send(const Recipient& to, const EventSet& events, const SendOptions& options) const {
  const SendOptions own{.after = options.after, .with = options.with, .from = self()};
  context_of(frame_).host.execute({self(), detail::command::Send{&to, events, &own}});
}

void Context<>::cancel(const EventSet& events) const {
  context_of(frame_).host.execute({self(), detail::command::Cancel{detail::set_key(events)}});
}

bool Context<>::defer(std::optional<Seconds> time) const {
  detail::ExecutionContext& context = context_of(frame_);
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

bool Context<>::chance(double odds) const { return detail::chance_holds(static_cast<float>(odds), draw(frame_)); }

std::int32_t Context<>::random(std::int32_t low, std::int32_t high) const {
  return detail::random_in_range(low, high, draw(frame_));
}

float Context<>::random(double low, double high) const {
  return detail::random_in_range(static_cast<float>(low), static_cast<float>(high), draw(frame_));
}

std::optional<Value> Context<>::read(const Name& variable, detail::OptionAs option_as) const {
  return read_named(context_of(frame_).agent, variable, option_as, context_of(frame_).host, frame_.part);
}

bool Context<>::write(const Name& variable, const Value& value) const {
  return write_named(context_of(frame_).agent, variable, value, context_of(frame_).clock, context_of(frame_).host);
}

const GamePointer& Context<>::game_pointer() const {
  return frame_.context != nullptr ? frame_.context->game : frame_.direct->setup().options.game;
}

}  // namespace stance
