#include "runtime/execution_context.hpp"

#include "runtime/values.hpp"

namespace stance::detail {

const Message* ExecutionContext::public_message() {
  if (message == nullptr) return nullptr;
  if (message->payload == nullptr) payload_ = to_payload(message->type, message->value);
  return &message_.emplace(message->events, message->sender,
                           message->payload != nullptr ? *message->payload : payload_);
}

void ExecutionContext::raise(std::span<const Event> events, AgentId sender, const Payload& payload, bool is_mail) {
  if (copies_in_use_ == copies_.size()) copies_.push_back(std::make_unique<MessageCopy>());
  MessageCopy& copy = *copies_[copies_in_use_++];
  copy.events.assign(events);
  copy.payload = payload;
  queue({.events = copy.events.events(),
         .keys = copy.events.keys(),
         .sender = sender,
         .payload = &copy.payload,
         .is_mail = is_mail});
}

void change_clock(Agent& agent, const command::ChangeClock& change, const Clock& host_clock, Host& host) {
  const ExactFloats exact;
  AgentClock changed = *agent.clock;
  change.kind == command::ChangeClock::Kind::freeze ? changed.freeze(host_clock, change.amount)
                                                    : changed.set_timescale(change.amount);
  if (changed != *agent.clock) host.own_clock(agent) = changed;
}

void ExecutionContext::clear_queues() {
  raised.clear();
  requests.clear();
  copies_in_use_ = 0;
  has_queued_work_ = is_stopping_ = false;
}

}  // namespace stance::detail
