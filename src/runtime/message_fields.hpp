// The named values that a message from a chart may carry. They travel as a Payload, so mail queues, snapshots, saves
// and hashes treat them as they treat any other struct.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "base/limits.hpp"
#include "ir/arithmetic.hpp"
#include "runtime/commands.hpp"
#include "stance/codec.hpp"
#include "stance/detail/floats.hpp"

namespace stance::detail {

struct MessageFields {
  /// The low bits of a tag hold the field's type, and the others hold its key. An unused field has the tag 0.
  std::array<Word, limits::message_fields> tags{};
  std::array<Word, limits::message_fields> values{};

  /// `words` has a value for each tag.
  static MessageFields of(std::span<const Word> tags, const Word* words) {
    constexpr Word portable_nan = 0x7FC00000;  // The bits of a NaN differ between processors.
    MessageFields fields;
    for (std::size_t index = 0; index < tags.size(); ++index) {
      const bool is_real = static_cast<Type>(tags[index] & field_type_bits) == Type::real;
      fields.tags[index] = tags[index];
      fields.values[index] = is_real && is_nan(as_real(words[index])) ? portable_nan : words[index];
    }
    return fields;
  }

  std::span<const Word> used_tags() const {
    return {tags.data(), static_cast<std::size_t>(std::find(tags.begin(), tags.end(), 0) - tags.begin())};
  }
};

}  // namespace stance::detail

template <>
struct stance::Codec<stance::detail::MessageFields> {
  static constexpr std::string_view name = "(fields)";
  static void fields(Fields& field, detail::MessageFields& fields) {
    field("tags", fields.tags);
    field("values", fields.values);
  }
};

namespace stance::detail {

/// The payload of a mail template that has fields. `arguments` are the values of its arguments.
inline Payload fields_payload(const MailTemplate& mail, const Word* arguments) {
  return MessageFields::of(mail.field_tags, arguments + mail.arguments.count - mail.field_tags.size());
}

/// Turns a struct into these fields. Returns nothing unless its own have the same names and types.
std::optional<MessageFields> to_fields(const std::byte* object, const StructLayout& layout, std::span<const Word> tags);

/// Converts between ints, floats and bools. A float loses its fraction. Any other type gives 0.
inline Word convert_field(Word value, Type from, Type to) {
  if (from == to) return value;
  if (from != Type::integer && from != Type::real && from != Type::boolean) return 0;
  if (to == Type::boolean) return word_of(from == Type::real ? as_real(value) != 0 : value != 0);
  if (to == Type::real) return Arithmetic<Op::to_real>{}(value, 0, 0);
  if (from == Type::boolean) return value;
  return as_real(value) < 0 ? Arithmetic<Op::ceil>{}(value, 0, 0) : Arithmetic<Op::floor>{}(value, 0, 0);
}

/// Returns 0 or false if the message does not have the field.
inline Word field_in(const IncomingMessage& message, const FieldUse& field) {
  const Payload* payload = message.payload;
  if (const std::optional<MessageFields> fields = payload != nullptr ? payload->get<MessageFields>() : std::nullopt) {
    const std::span<const Word> tags = fields->used_tags();
    if (!field.tags.empty() && !std::equal(tags.begin(), tags.end(), field.tags.begin(), field.tags.end())) return 0;
    for (std::size_t index = 0; index < tags.size(); ++index) {
      if ((fields->tags[index] & ~field_type_bits) != field.key) continue;
      return convert_field(fields->values[index], static_cast<Type>(fields->tags[index] & field_type_bits), field.type);
    }
    return 0;
  }
  if (!field.accepts_value) return 0;
  if (payload == nullptr) return convert_field(message.value, message.type, field.type);
  if (const std::optional<float> real = payload->get<float>())
    return convert_field(word_of(*real), Type::real, field.type);
  return convert_field(word_of(payload->get<bool>().value_or(false) ? 1 : data_of(*payload).whole), Type::integer,
                       field.type);
}

}  // namespace stance::detail
