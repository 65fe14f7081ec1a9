#include "stance/context.hpp"

#include "runtime/execution_context.hpp"
#include "runtime/lookup.hpp"

namespace stance {
namespace {

using detail::Frame;
using detail::Way;

void request(const Frame& frame, Way way, detail::StateIndex target) {
  if (frame.decision != nullptr && frame.decision->way == Way::stay) {
    *frame.decision = {way, target, frame.state};
  } else {
    frame.turn->requests.push_back({way, target, frame.state});
  }
}

bool request_named(const Frame& frame, Way way, const Name& state) {
  const detail::StateIndex target = find_state(*frame.turn->agent.program, state, frame.state, frame.turn->host);
  if (target != detail::missing) request(frame, way, target);
  return target != detail::missing;
}

}  // namespace

bool Context<>::go(const Name& state) const { return request_named(frame_, Way::go, state); }
bool Context<>::resume(const Name& state, History history) const {
  return request_named(frame_, detail::way_to_resume(history), state);
}
void Context<>::back() const { request(frame_, Way::back, detail::missing); }

bool Context<>::in(const Name& state) const {
  return is_in(frame_.turn->agent, state, frame_.state, frame_.turn->host);
}
std::string_view Context<>::current() const { return current_path(frame_.turn->agent, frame_.state); }
std::string_view Context<>::previous() const { return previous_path(frame_.turn->agent, frame_.state); }

AgentId Context<>::self() const { return frame_.turn->agent.id; }

float Context<>::elapsed() const {
  const detail::Clock& clock = frame_.turn->clock;
  return clock.seconds(frame_.turn->agent.lasted(frame_.state, clock.now));
}

const Message* Context<>::message() const { return frame_.turn->message(); }

void Context<>::say(std::string_view text) const { frame_.turn->tell({.type = Record::Type::say, .text = text}); }

void Context<>::raise(const EventSet& events, const Payload& with) const {
  frame_.turn->raise({events.begin(), events.end()}, self(), with, false);
}

void Context<>::send(const Recipient& to, const EventSet& events, const SendOptions& options) const {
  frame_.turn->host.post(to, {events.begin(), events.end()},
                         {.after = options.after, .with = options.with, .from = self()});
}

void Context<>::cancel(const EventSet& events) const {
  frame_.turn->host.cancel(self(), detail::set_key({events.begin(), events.end()}));
}

bool Context<>::chance(double odds) const {
  return detail::unit_of(frame_.turn->agent.draw()) < static_cast<float>(odds);
}

std::int32_t Context<>::random(std::int32_t low, std::int32_t high) const {
  return detail::between(low, high, frame_.turn->agent.draw());
}

float Context<>::random(double low, double high) const {
  return detail::between(static_cast<float>(low), static_cast<float>(high), frame_.turn->agent.draw());
}

std::optional<Value> Context<>::read(const Name& variable, detail::OptionAs option_as) const {
  return read_named(frame_.turn->agent, variable, option_as);
}

bool Context<>::write(const Name& variable, const Value& value) const {
  return write_named(frame_.turn->agent, variable, value, frame_.turn->host);
}

const GamePointer& Context<>::game_pointer() const { return frame_.turn->game; }

}  // namespace stance
