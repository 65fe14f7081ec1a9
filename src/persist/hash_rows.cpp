// Hashes a block of a crowd's rows, one column at a time. A hash is a long chain of multiplications, and the processor
// can work on the chains of many agents at once. AgentReader::hash defines what is hashed.
#include "base/memory.hpp"
#include "persist/saved_agent.hpp"

namespace stance::detail {

const AgentReader::StateSet& AgentReader::state_set_of(const Agent& agent) {
  auto key = static_cast<std::uint64_t>(*agent.status);
  const Range lanes = agent.info(0).lanes;
  for (Slot lane = lanes.first; lane < lanes.end(); ++lane)
    key = mix(key << 32U ^ key >> 32U ^ (Wide{agent[lane]} << 2U));
  auto& [recent_key, recent] = recent_sets_[key % recent_sets_.size()];
  if (recent != nullptr && recent_key == key) return *recent;
  const auto [entry, is_new] = state_sets_.try_emplace(key);
  if (is_new) {
    for (const SavedAgent::ActiveState& active : read(agent).active) {
      for (const SlotInfo& time : agent.info(active.state).times.of(program_.schema.slots))
        entry->second.times.push_back(time.slot);
    }
    entry->second.hash = hash_parts().states;
  }
  recent_key = key;
  return *(recent = &entry->second);
}

template <class AgentHasher>
void AgentReader::hash_rows(const Agent& first, std::span<const Status> statuses, std::span<AgentHasher> hashes) {
  constexpr std::size_t most_sets = 4096;
  if (state_sets_.size() > most_sets) {
    state_sets_.clear();
    recent_sets_ = {};
  }
  const auto add_to_all = [&](auto value_of_row) {
    for (std::size_t row = 0; row < hashes.size(); ++row) hashes[row].add(value_of_row(row));
  };
  Status status = Status::absent;
  Agent agent = first;
  agent.status = &status;
  const auto select = [&](std::size_t row) -> const Agent& {
    agent.words = first.words + row;
    agent.wides = first.wides + row;
    status = statuses[row];
    return agent;
  };
  std::fill(hashes.begin(), hashes.end(), AgentHasher{}.add(names_key_));
  add_to_all([streams = &first.wide(Schema::random_stream)](std::size_t row) { return streams[row]; });
  const Range lanes = first.info(0).lanes;
  const StateSet* states = nullptr;
  for (std::size_t row = 0; row < hashes.size(); ++row) {
    // Neighbours are often in the same states.
    const auto is_as_before = [&](Slot lane) { return (&first[lane])[row] == (&first[lane])[row - 1]; };
    bool is_alike = row > 0 && statuses[row] == statuses[row - 1];
    for (Slot lane = lanes.first; lane < lanes.end(); ++lane) is_alike = is_alike && is_as_before(lane);
    if (!is_alike) states = &state_set_of(select(row));
    Hasher timers;
    for (const Slot slot : states->times) timers.add((&first.wide(slot))[row]);
    hashes[row].add(states->hash).add(timers.value());
  }
  const bool remembers = program_.has_history || program_.trail_stamps != missing || program_.trail_list != missing;
  add_to_all([&](std::size_t row) {
    if (!remembers) return Hasher{}.value();
    read_trail_and_history(select(row));
    return hash_trail_and_history();
  });
  add_to_all([](std::size_t /*row*/) { return Hasher{}.value(); });  // Only an agent with an owner has locals.
  for (const SlotInfo& variable : program_.schema.named()) {
    // Fetching the next column also keeps compilers from using vector instructions, which multiply 64 bits slowly.
    add_to_all(
        [type = variable.type, values = &first[variable.slot], next = &first[variable.slot + 1]](std::size_t row) {
          prefetch(next + row);
          return portable(type, values[row]);
        });
  }
  if (first.clock->is_like(host_clock_)) return;
  read(select(0));
  add_to_all([clock = hash_parts().clock.value_or(0)](std::size_t /*row*/) { return clock; });
}

template void AgentReader::hash_rows(const Agent&, std::span<const Status>, std::span<Hasher>);
template void AgentReader::hash_rows(const Agent&, std::span<const Status>, std::span<QuickHasher>);

}  // namespace stance::detail
