#include "persist/saved_agent.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "persist/hasher.hpp"
#include "runtime/clock.hpp"
#include "runtime/trail.hpp"

namespace stance::detail {
namespace {

// From format 2 on, these may be added to an agent's status.
constexpr std::uint64_t has_own_clock = 4;
constexpr std::uint64_t has_kept = 8;

Word portable_bits(float number) { return portable(Type::real, std::bit_cast<Word>(number)); }

double frozen_until(const AgentClock& clock, const Clock& host) {
  return clock.is_frozen(host) ? clock.frozen_until : 0;
}

AgentClock read_clock(ByteReader& reader) {
  const auto real = [&] { return std::bit_cast<float>(static_cast<Word>(reader.fixed(sizeof(Word)))); };
  return {reader.time(0x1p999), reader.time(0x1p1000), real(), real()};
}

void read_kept(PayloadTypes& payload_types, SaveReader& reader, KeptMessages& kept) {
  MailFormat format{payload_types};
  for (std::uint32_t left = reader.index(limits::kept_messages + 1); left > 0 && !reader.failed(); --left) {
    const IncomingMessage message = format.read(reader);
    kept.push_back(KeptMessage::of(message, std::make_shared<OwnedEvents>(message.events), reader.time(never)));
    kept.back().hooks = reader.enumerator(KeptMessage::Hooks::deferred);
  }
}

void write_states(std::span<const StateIndex> states, ByteWriter& writer) {
  writer.number(states.size());
  for (const StateIndex state : states) writer.number(state);
}

Range read_states(const ChartSchema& schema, ByteReader& reader, std::vector<StateIndex>& states) {
  const std::uint32_t first = size_of(states);
  for (std::uint32_t left = reader.count(); left > 0; --left) states.push_back(reader.index(schema.states.size()));
  return added_since(first, states);
}

}  // namespace

AgentReader::AgentReader(const Program& program, const Clock& host_clock, PayloadTypes& payload_types)
    : program_(program), host_clock_(host_clock), mail_(payload_types) {
  for (StateIndex state = 0; state < program.tree.size(); ++state) {
    state_keys_.push_back((program.has_exact_names ? hash_exactly : hash_name)(program.tree[state].path));
  }
  Hasher names;
  names.add_name(program.name);
  for (const SlotInfo& variable : program.schema.named()) names.add_name(variable.name);
  names_key_ = names.value();
  saved_.values.resize(program.schema.named().size());
}

SavedAgent& AgentReader::read(const Agent& agent) {
  saved_.clear();
  saved_.status = *agent.status;
  saved_.clock = *agent.clock;
  if (agent.has_kept_messages()) drop_expired(saved_.kept = *agent.kept, agent.clock->now);
  saved_.random_stream = agent.wide(Schema::random_stream);
  const std::span<const SlotInfo> variables = program_.schema.named();

  std::transform(variables.begin(), variables.end(), saved_.values.begin(), [&](const SlotInfo& variable) {
    const bool lacks_owner = variable.getter && agent.owner == nullptr;
    return lacks_owner ? 0 : portable(variable.type, agent.get(variable));
  });
  read_active_state(agent, 0);
  agent.for_each_active(0, [&](StateIndex state) {
    if (state != 0) read_active_state(agent, state);
  });
  read_trail_and_history(agent);
  return saved_;
}

void AgentReader::read_trail_and_history(const Agent& agent) {
  saved_.histories.clear();
  saved_.leaves.clear();
  list_trail(agent, saved_.trail);
  for (const SlotInfo& history : program_.schema.histories()) {
    const std::uint32_t first = size_of(saved_.leaves);
    for (Slot slot = history.slot; slot < history.slot + history.size; ++slot) {
      if (agent[slot] != 0) saved_.leaves.push_back(agent[slot]);
    }
    if (saved_.leaves.size() > first) saved_.histories.push_back({history.state, added_since(first, saved_.leaves)});
  }
}

void AgentReader::read_active_state(const Agent& agent, StateIndex state) {
  const StateInfo& info = agent.info(state);
  const void* locals = info.locals == missing ? nullptr : &agent[info.locals];
  saved_.active.push_back({state, size_of(saved_.times), size_of(saved_.fields), locals});
  for (const SlotInfo& time : info.times.of(program_.schema.slots)) saved_.times.push_back(agent.time(time.slot));
  if (locals == nullptr) return;
  for (const Field& field : program_.layouts[info.locals_layout].fields) {
    saved_.fields.push_back(field_value(field, static_cast<const std::byte*>(locals)));
  }
}

std::uint64_t AgentReader::hash_trail_and_history() const {
  Hasher hasher;
  for (const StateIndex position : saved_.trail) hasher.add(state_keys_[position]);
  for (const SavedAgent::StateHistory& history : saved_.histories) {
    hasher.add(~state_keys_[history.state]);
    for (const StateIndex leaf : history.leaves.of(saved_.leaves)) hasher.add(state_keys_[leaf]);
  }
  return hasher.value();
}

AgentHash AgentReader::hash_parts() {
  Hasher states;
  Hasher timers;
  Hasher locals;
  states.add(static_cast<std::uint64_t>(saved_.status));
  for (const SavedAgent::ActiveState& active : saved_.active) states.add(state_keys_[active.state]);
  for (const double time : saved_.times) timers.add_time(time);
  for (const std::uint64_t field : saved_.fields) locals.add(field);
  AgentHash parts{states.value(), timers.value(), hash_trail_and_history(), locals.value(), {}, {}};
  if (const AgentClock& clock = saved_.clock; !clock.is_like(host_clock_)) {
    parts.clock = Hasher{}
                      .add_time(clock.now)
                      .add_time(frozen_until(clock, host_clock_))
                      .add(portable_bits(clock.timescale))
                      .add(portable_bits(clock.dt))
                      .value();
  }
  Hasher kept;
  for (const KeptMessage& message : saved_.kept) {
    mail_.hash(message.open(), kept.add_time(message.until).add(static_cast<std::uint64_t>(message.hooks)));
    parts.kept = kept.value();
  }
  return parts;
}

template <class AgentHasher>
std::uint64_t AgentReader::hash(const Agent& agent) {
  read(agent);
  const AgentHash parts = hash_parts();
  AgentHasher hasher;
  hasher.add(names_key_)
      .add(saved_.random_stream)
      .add(parts.states)
      .add(parts.timers)
      .add(parts.trail_and_history)
      .add(parts.locals);
  for (const Word value : saved_.values) hasher.add(value);
  if (parts.clock) hasher.add(*parts.clock);
  if (parts.kept) hasher.add(*parts.kept);
  return hasher.value();
}

template std::uint64_t AgentReader::hash<Hasher>(const Agent&);
template std::uint64_t AgentReader::hash<QuickHasher>(const Agent&);

// It writes the status too, which tells what follows.
void AgentReader::write_clock_and_kept(ByteWriter& writer, Diagnostics& errors) {
  const AgentClock& clock = saved_.clock;
  const std::uint64_t parts = (clock.is_like(host_clock_) ? 0 : has_own_clock) | (saved_.kept.empty() ? 0 : has_kept);
  writer.number(static_cast<std::uint64_t>(saved_.status) | parts);
  if (parts != 0) writer.require_version(2);
  if ((parts & has_own_clock) != 0) {
    writer.time(clock.now);
    writer.time(frozen_until(clock, host_clock_));
    for (const float number : {clock.timescale, clock.dt}) writer.fixed(portable_bits(number), sizeof(Word));
  }
  if ((parts & has_kept) != 0) writer.number(saved_.kept.size());
  for (const KeptMessage& message : saved_.kept) {
    mail_.write(message.open(), writer, errors);
    writer.time(message.until);
    writer.number(static_cast<std::uint64_t>(message.hooks));
  }
}

SavedAgent& AgentReader::write(Agent agent, ByteWriter& writer, Diagnostics& errors) {
  agent.owner = nullptr;  // The game's getters must not run.
  read(agent);
  write_clock_and_kept(writer, errors);
  writer.fixed(saved_.random_stream);
  for (const SlotInfo& variable : program_.schema.named()) {
    if (!variable.getter) writer.number(saved_.values[variable.slot]);
  }
  writer.number(saved_.active.size());
  for (const SavedAgent::ActiveState& active : saved_.active) {
    const StateInfo& info = agent.info(active.state);
    writer.number(active.state);
    for (const double time : Range{active.first_time, info.times.count}.of(saved_.times)) writer.time(time);
    if (active.locals == nullptr) continue;
    const StructLayout& locals = program_.layouts[info.locals_layout];
    if (locals.name.empty()) {
      const std::string path = active.state == 0 ? "*" : agent.node(active.state).path;
      errors.error(Place{}, "cannot save the Locals of the state " + quoted(path) + " in the chart " +
                                quoted(program_.name) + ": give their type a stance::Codec");
    }
    for (const std::uint64_t field : Range{active.first_field, size_of(locals.fields)}.of(saved_.fields))
      writer.number(field);
  }
  write_states(saved_.trail, writer);
  writer.number(saved_.histories.size());
  for (const SavedAgent::StateHistory& history : saved_.histories) {
    writer.number(history.state);
    write_states(history.leaves.of(saved_.leaves), writer);
  }
  return saved_;
}

void read_saved_agent(const ChartSchema& schema, const Clock& host_clock, PayloadTypes& payload_types,
                      SaveReader& reader, SavedAgent& saved) {
  saved.clear();
  saved.values.clear();
  const std::uint64_t status = reader.number(static_cast<std::uint64_t>(Status::stopped) | has_own_clock | has_kept);
  saved.status = static_cast<Status>(status % has_own_clock);
  saved.clock = (status & has_own_clock) != 0 ? read_clock(reader) : AgentClock::like(host_clock);
  if ((status & has_kept) != 0) read_kept(payload_types, reader, saved.kept);
  saved.random_stream = reader.fixed();
  for (const ChartSchema::Variable& variable : schema.variables) {
    saved.values.push_back(variable.is_bound ? 0 : variable.type == Type::boolean ? reader.index(2) : reader.word());
  }
  for (std::uint32_t left = reader.count(); left > 0 && !reader.failed(); --left) {
    const StateIndex index = reader.index(schema.states.size());
    reader.expect(saved.active.empty() ? index == 0 : index > saved.active.back().state, "states are out of order");
    saved.active.push_back({index, size_of(saved.times), size_of(saved.fields)});
    const ChartSchema::State& state = schema.states[index];
    for (std::uint32_t time = 0, times = state.time_count(); time < times; ++time) {
      saved.times.push_back(reader.time(time == 0 ? saved.clock.now : never));
    }
    for (std::size_t field = 0; field < state.locals.fields.size(); ++field) saved.fields.push_back(reader.number());
  }
  reader.expect(!saved.active.empty(), "an agent has no state");
  read_states(schema, reader, saved.trail);
  for (std::uint32_t left = reader.count(2); left > 0; --left) {
    saved.histories.push_back({reader.index(schema.states.size()), read_states(schema, reader, saved.leaves)});
  }
}

}  // namespace stance::detail
