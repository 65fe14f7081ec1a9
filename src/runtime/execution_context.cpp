#include "runtime/execution_context.hpp"

#include "runtime/values.hpp"

namespace stance::detail {

const Message* ExecutionContext::message() {
  if (arrival == nullptr) return nullptr;
  if (arrival->payload == nullptr) payload_ = to_payload(arrival->type, arrival->value);
  return &message_.emplace(arrival->events, arrival->sender,
                           arrival->payload != nullptr ? *arrival->payload : payload_);
}

void ExecutionContext::raise(std::span<const Event> events, AgentId sender, const Payload& payload, bool is_mail) {
  if (parcels_in_use_ == parcels_.size()) parcels_.push_back(std::make_unique<Parcel>());
  Parcel& parcel = *parcels_[parcels_in_use_++];
  parcel.signal.assign(events);
  parcel.payload = payload;
  raised.push_back({.events = parcel.signal.events(),
                    .keys = parcel.signal.keys(),
                    .sender = sender,
                    .payload = &parcel.payload,
                    .is_mail = is_mail});
}

void ExecutionContext::clear_queues() {
  raised.clear();
  requests.clear();
  parcels_in_use_ = 0;
}

}  // namespace stance::detail
