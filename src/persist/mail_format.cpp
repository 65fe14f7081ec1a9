#include "persist/mail_format.hpp"

#include <algorithm>
#include <array>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace stance::detail {
namespace {

Type type_of(const IncomingMessage& message) {
  if (message.payload == nullptr) return message.type;
  return data_of(*message.payload).type ? Type::object : Type::unknown;
}

// Returns the int that a sheet sees as the payload's `value`. It must agree with Payload's constructor.
std::int32_t whole_of(const StructLayout& layout, const std::byte* object) {
  if (layout.fields.size() != 1 || !layout.fields[0].name.empty()) return 0;
  const std::uint64_t value = field_value(layout.fields[0], object);
  if (layout.fields[0].kind == FieldKind::integer) return static_cast<std::int32_t>(value >> 1U ^ (0 - (value & 1U)));
  return layout.fields[0].kind == FieldKind::natural ? static_cast<std::int32_t>(value) : 0;
}

}  // namespace

void MailFormat::write(const IncomingMessage& message, ByteWriter& writer, Diagnostics& errors) {
  writer.number(message.events.size());
  for (const Event& event : message.events) writer.name(event.name());
  writer.number(message.sender.number);
  const Type type = type_of(message);
  writer.number(static_cast<std::uint64_t>(type));
  if (type != Type::object) return writer.number(type == Type::unknown ? 0 : portable(type, message.value));
  const StructLayout* layout = types_.find(data_of(*message.payload).type);
  if (layout == nullptr) {
    return errors.error(Place{}, "cannot save the payload of " + quoted(to_text(message.events)) +
                                     ": give its type a stance::Codec, and list it in the options' 'payloads'");
  }
  write_struct_layout(*layout, writer);
  for (const Field& field : layout->fields) writer.number(field_value(field, data_of(*message.payload).bytes.data()));
}

IncomingMessage MailFormat::read(SaveReader& reader) {
  events_.resize(reader.index(limits::set_events + 1));
  for (Event& event : events_) event = reader.name();
  IncomingMessage message{.events = events_, .sender = {reader.word()}, .type = reader.enumerator(Type::object)};
  reader.expect(message.type != Type::text, "a letter has an unknown type");
  if (message.type == Type::object) {
    payload_ = read_payload(reader);
    message.payload = &payload_;
  } else {
    message.value = message.type == Type::boolean ? reader.index(2) : reader.word();
  }
  return message;
}

Payload MailFormat::read_payload(SaveReader& reader) {
  const StructLayout saved = read_struct_layout(reader);
  std::vector<std::uint64_t> values(saved.fields.size());
  for (std::uint64_t& value : values) value = reader.number();
  const StructLayout* layout = types_.find(saved.name);
  if (layout == nullptr && types_.keeps_unknown && !reader.failed()) layout = types_.add_unknown(saved);
  if (layout == nullptr) {
    reader.refuse("this save has mail that carries a " + quoted(saved.name) +
                  "; list its Codec in the options' 'payloads'");
    return {};
  }
  std::array<std::byte, Payload::capacity> bytes{};
  StructConverter{saved, *layout}.apply(values, bytes.data());
  return make_payload({layout->type, whole_of(*layout, bytes.data()), bytes});
}

void MailFormat::hash(const IncomingMessage& message, Hasher& hasher) {
  const Type type = type_of(message);
  hasher.add(sequence_key(message.events)).add(message.sender.number).add(static_cast<std::uint64_t>(type));
  if (type == Type::unknown) return;
  hasher.add(type == Type::object ? static_cast<Word>(data_of(*message.payload).whole) : portable(type, message.value));
  const StructLayout* layout = type == Type::object ? types_.find(data_of(*message.payload).type) : nullptr;
  if (layout == nullptr) return;
  for (const Field& field : layout->fields) hasher.add(field_value(field, data_of(*message.payload).bytes.data()));
}

}  // namespace stance::detail
