#include "debug/trace_values.hpp"

#include <algorithm>

#include "runtime/message_fields.hpp"
#include "stance/detail/floats.hpp"

namespace stance::detail {
namespace {

Value field_value(Type type, Word word) {
  if (type == Type::real) return as_real(word);
  if (type == Type::boolean) return word != 0;
  return type == Type::agent ? Value{AgentId{word}} : Value{as_int(word)};
}

}  // namespace

std::vector<Variable> named_fields(const MessageFields& fields, std::span<const FieldList> lists) {
  const std::span<const Word> tags = fields.used_tags();
  const auto list = std::find_if(lists.begin(), lists.end(), [&](const FieldList& one) {
    return std::equal(tags.begin(), tags.end(), one.tags.begin(), one.tags.end());
  });
  std::vector<Variable> named;
  for (std::size_t field = 0; list != lists.end() && field < tags.size(); ++field)
    named.push_back({list->names[field], field_value(list->type(field), fields.values[field])});
  return named;
}

std::string ValueWriter::text(const Value& value) const {
  if (const auto* agent = std::get_if<AgentId>(&value)) return name_of(*agent);
  std::string written;
  append_text(value, host, written);
  return written;
}

std::string ValueWriter::json(const Value& value) const {
  const auto* real = std::get_if<float>(&value);
  if (real != nullptr && is_finite(*real)) return json_real(*real);
  const bool is_bare = std::holds_alternative<std::int32_t>(value) || std::holds_alternative<bool>(value);
  return is_bare ? text(value) : json_text(text(value));
}

std::string ValueWriter::fields_json(const IncomingMessage& message) const {
  const std::optional<MessageFields> fields =
      message.payload != nullptr ? message.payload->get<MessageFields>() : std::nullopt;
  if (!fields) return {};
  std::string list;
  for (const auto& [name, value] : named_fields(*fields, field_lists)) {
    const auto* real = std::get_if<float>(&value);
    list.append(list.empty() ? "" : ", ").append(name).append(" = ");
    list += real != nullptr && is_finite(*real) ? shortest_text(*real) : text(value);
  }
  return list.empty() ? list : JsonObject{}.add_text("fields", list).json();
}

std::string ValueWriter::message_json(const IncomingMessage& message, bool is_written) const {
  if (message.payload == nullptr && message.type == Type::integer && message.value == 0 && !is_written) return "null";
  if (std::string fields = fields_json(message); !fields.empty()) return fields;
  const Payload payload = message.payload != nullptr ? *message.payload : to_payload(message.type, message.value);
  if (const auto whole = payload.get<std::int32_t>()) return json(*whole);
  if (const auto real = payload.get<float>()) return json(*real);
  if (const auto truth = payload.get<bool>()) return json(*truth);
  if (const auto agent = payload.get<AgentId>()) return json(*agent);
  return "null";
}

}  // namespace stance::detail
