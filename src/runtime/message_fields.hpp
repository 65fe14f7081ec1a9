// The named values that a message from a chart may carry. They travel as a Payload, so mail queues, snapshots, saves
// and hashes treat them as they treat any other struct.
#pragma once

#include <array>
#include <cmath>
#include <optional>

#include "base/floats.hpp"
#include "base/limits.hpp"
#include "ir/arithmetic.hpp"
#include "runtime/commands.hpp"
#include "stance/codec.hpp"

namespace stance::detail {

struct MessageFields {
  /// The low bits of a tag hold the field's type, and the others hold its key. An unused field has the tag 0.
  std::array<Word, limits::message_fields> tags{};
  std::array<Word, limits::message_fields> values{};

  void set(std::size_t index, Word key, Type type, Word value) {
    constexpr Word portable_nan = 0x7FC00000;  // The bits of a NaN differ between processors.
    tags[index] = key | static_cast<Word>(type);
    values[index] = type == Type::real && is_nan(as_real(value)) ? portable_nan : value;
  }
};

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
    for (std::size_t index = 0; index < fields->tags.size(); ++index) {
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

template <>
struct stance::Codec<stance::detail::MessageFields> {
  static constexpr std::string_view name = "(fields)";
  static void fields(Fields& field, detail::MessageFields& fields) {
    field("tags", fields.tags);
    field("values", fields.values);
  }
};
