// An agent in a save.
#include "base/text.hpp"
#include "persist/portrait.hpp"
#include "runtime/clock.hpp"

namespace stance::detail {
namespace {

void write_states(std::span<const StateIndex> states, ByteWriter& writer) {
  writer.number(states.size());
  for (const StateIndex state : states) writer.number(state);
}

Range read_states(const Outline& outline, ByteReader& reader, std::vector<StateIndex>& states) {
  const std::uint32_t first = size_of(states);
  for (std::uint32_t left = reader.count(); left > 0; --left) states.push_back(reader.index(outline.states.size()));
  return added_since(first, states);
}

}  // namespace

void Portraitist::write(ByteWriter& writer, Diagnostics& errors) const {
  writer.number(static_cast<std::uint64_t>(portrait_.status));
  writer.fixed(portrait_.stream);
  for (Slot slot = 0; slot < portrait_.values.size(); ++slot) {
    if (!outline_.variables[slot].is_bound) writer.number(portrait_.values[slot]);
  }
  writer.number(portrait_.active.size());
  for (const Portrait::Active& active : portrait_.active) {
    const Outline::State& state = outline_.states[active.state];
    if (active.locals != nullptr && state.locals.name.empty()) {
      errors.error(Place{}, "cannot save the Locals of the state " + quoted(active.state == 0 ? "*" : state.path) +
                                " in the chart " + quoted(outline_.name) + ": give their type a stance::Codec");
    }
    writer.number(active.state);
    for (const double time : Range{active.first_time, state.times()}.of(portrait_.times)) writer.time(time);
    for (const std::uint64_t field : Range{active.first_field, size_of(state.locals.members)}.of(portrait_.fields)) {
      writer.number(field);
    }
  }
  write_states(portrait_.trail, writer);
  writer.number(portrait_.memories.size());
  for (const Portrait::Memory& memory : portrait_.memories) {
    writer.number(memory.state);
    write_states(memory.leaves.of(portrait_.leaves), writer);
  }
}

void read_portrait(const Outline& outline, double now, ByteReader& reader, Portrait& portrait) {
  portrait.clear();
  portrait.status = static_cast<Status>(reader.number(static_cast<std::uint64_t>(Status::stopped)));
  portrait.stream = reader.fixed();
  for (const Outline::Variable& variable : outline.variables) {
    portrait.values.push_back(variable.is_bound ? 0 : variable.type == Type::boolean ? reader.index(2) : reader.word());
  }
  for (std::uint32_t left = reader.count(); left > 0 && !reader.failed(); --left) {
    const StateIndex index = reader.index(outline.states.size());
    reader.expect(portrait.active.empty() ? index == 0 : index > portrait.active.back().state,
                  "states are out of order");
    portrait.active.push_back({index, size_of(portrait.times), size_of(portrait.fields)});
    const Outline::State& state = outline.states[index];
    for (std::uint32_t time = 0, times = state.times(); time < times; ++time)
      portrait.times.push_back(reader.time(time == 0 ? now : never));
    for (std::size_t field = 0; field < state.locals.members.size(); ++field)
      portrait.fields.push_back(reader.number());
  }
  reader.expect(!portrait.active.empty(), "an agent has no state");
  read_states(outline, reader, portrait.trail);
  for (std::uint32_t left = reader.count(2); left > 0; --left) {
    portrait.memories.push_back({reader.index(outline.states.size()), read_states(outline, reader, portrait.leaves)});
  }
}

}  // namespace stance::detail
