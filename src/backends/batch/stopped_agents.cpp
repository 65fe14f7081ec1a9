#include "backends/batch/stopped_agents.hpp"

#include <algorithm>

namespace stance::detail {
namespace {

template <class Visit>
void for_each_value(const Agent& agent, const Footprint& slots, Visit visit) {
  for (const Slot slot : slots.words) visit(agent[slot]);
  for (const Slot slot : slots.wides) visit(agent.wide(slot));
}

std::vector<Wide> values_in(const Agent& agent, const Footprint& slots) {
  std::vector<Wide> values;
  for_each_value(agent, slots, [&](Wide value) { values.push_back(value); });
  return values;
}

bool is_same_event(const IncomingMessage& a, const IncomingMessage& b) {
  return a.events.data() == b.events.data() && a.value == b.value && a.done == b.done && a.payload == nullptr &&
         b.payload == nullptr;
}

}  // namespace

StoppedAgents::Settling::Settling(const Agent& agent, const Footprint& its_slots,
                                  std::span<const IncomingMessage> its_raised, std::uint32_t its_rounds)
    : slots(&its_slots),
      values(values_in(agent, its_slots)),
      clock(*agent.clock),
      raised(its_raised.begin(), its_raised.end()),
      rounds(its_rounds) {}

void StoppedAgents::clear() {
  before_.reset();
  lowest_ids_.clear();
}

void StoppedAgents::note_report(AgentId id) {
  lowest_ids_.insert(std::upper_bound(lowest_ids_.begin(), lowest_ids_.end(), id.number), id.number);
  if (lowest_ids_.size() > limits::reports_per_tick + 1) lowest_ids_.pop_back();
}

void StoppedAgents::remember(Settling before, const Agent& agent) {
  program_ = agent.program;
  after_ = values_in(agent, *before.slots);
  before_ = std::move(before);
}

bool StoppedAgents::repeat(const Agent& agent, std::span<const IncomingMessage> raised, std::uint32_t rounds) const {
  if (!before_ || agent.program != program_ || rounds != before_->rounds || *agent.clock != before_->clock ||
      !std::equal(raised.begin(), raised.end(), before_->raised.begin(), before_->raised.end(), is_same_event))
    return false;
  const Wide* next = before_->values.data();
  bool is_same = true;
  for_each_value(agent, *before_->slots, [&](Wide value) { is_same = *next++ == value && is_same; });
  if (!is_same) return false;
  next = after_.data();
  for_each_value(agent, *before_->slots, [&]<class Value>(Value& value) { value = static_cast<Value>(*next++); });
  return true;
}

}  // namespace stance::detail
