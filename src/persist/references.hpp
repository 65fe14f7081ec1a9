// Finds every agent id that a saved agent or a message holds. Ids differ between worlds, so these must be translated.
#pragma once

#include <cstring>

#include "persist/saved_agent.hpp"
#include "runtime/message_fields.hpp"

namespace stance::detail {

/// Replaces each id with what `map(AgentId)` returns for it.
template <class Map>
void map_references(Payload& payload, PayloadTypes& types, Map map) {
  if (std::optional<MessageFields> fields = payload.get<MessageFields>()) {
    for (std::size_t index = 0; index < fields->tags.size(); ++index) {
      Word& value = fields->values[index];
      if (static_cast<Type>(fields->tags[index] & field_type_bits) == Type::agent) value = map(AgentId{value}).number;
    }
    payload = *fields;
    return;
  }
  PayloadData data = data_of(payload);
  const StructLayout* layout = data.type ? types.find(data.type) : nullptr;
  if (layout == nullptr) return;
  for (const Field& field : layout->fields) {
    if (field.kind != FieldKind::agent || field.size != sizeof(Word)) continue;
    const AgentId id = map(AgentId{static_cast<Word>(field_value(field, data.bytes.data()))});
    std::memcpy(&data.bytes[field.offset], &id.number, sizeof id.number);
  }
  payload = make_payload(data);
}

template <class Map>
void map_references(KeptMessage& message, PayloadTypes& types, Map map) {
  message.sender = map(message.sender);
  if (message.payload) {
    map_references(*message.payload, types, map);
  } else if (message.type == Type::agent) {
    message.value = map(AgentId{message.value}).number;
  }
}

template <class Map>
void map_references(SavedAgent& agent, const ChartSchema& chart, PayloadTypes& types, Map map) {
  for (std::size_t index = 0; index < chart.variables.size(); ++index) {
    if (chart.variables[index].type == Type::agent) agent.values[index] = map(AgentId{agent.values[index]}).number;
  }
  for (const SavedAgent::ActiveState& active : agent.active) {
    std::size_t index = active.first_field;
    for (const Field& field : chart.states[active.state].locals.fields) {
      std::uint64_t& value = agent.fields[index++];
      if (field.kind == FieldKind::agent) value = map(AgentId{static_cast<Word>(value)}).number;
    }
  }
  for (KeptMessage& message : agent.kept) map_references(message, types, map);
}

}  // namespace stance::detail
