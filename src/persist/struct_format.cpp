#include "persist/struct_format.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <optional>

#include "base/exact_floats.hpp"
#include "stance/detail/floats.hpp"

namespace stance::detail {
namespace {

template <class T>
T load_as(const std::byte* at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

template <class T>
void store_as(std::byte* at, T value) {
  std::memcpy(at, &value, sizeof value);
}

std::uint64_t load_bits(const std::byte* at, std::size_t size) {
  return size == 1   ? load_as<std::uint8_t>(at)
         : size == 2 ? load_as<std::uint16_t>(at)
         : size == 4 ? load_as<std::uint32_t>(at)
                     : load_as<std::uint64_t>(at);
}

void store_bits(std::byte* at, std::size_t size, std::uint64_t bits) {
  if (size == 1) store_as(at, static_cast<std::uint8_t>(bits));
  if (size == 2) store_as(at, static_cast<std::uint16_t>(bits));
  if (size == 4) store_as(at, static_cast<std::uint32_t>(bits));
  if (size == 8) store_as(at, bits);
}

bool is_whole(FieldKind kind) { return kind == FieldKind::integer || kind == FieldKind::natural; }

// Returns the bits for a field that is not a real, or nothing if the value does not fit in the field.
std::optional<std::uint64_t> bits_for_field(std::uint64_t value, FieldKind kind, const Field& field) {
  const bool is_negative = kind == FieldKind::integer && (value & 1U) != 0;
  const std::uint64_t size =
      kind == FieldKind::integer ? value >> 1U : value;  // For a negative value, this is its magnitude less 1.
  const std::size_t bits =
      field.kind == FieldKind::boolean ? 1 : 8 * field.size - (field.kind == FieldKind::integer ? 1 : 0);
  if ((is_negative && field.kind != FieldKind::integer) || (bits < 64 && size >> bits != 0)) return std::nullopt;
  return is_negative ? ~size : size;
}

void store_real(std::byte* at, std::size_t size, double real) {
  const ExactFloats exact;
  if (size == sizeof real) return store_as(at, real);
  if (!is_finite(real) || magnitude(real) <= std::numeric_limits<float>::max()) store_as(at, static_cast<float>(real));
}

}  // namespace

void write_struct_layout(const StructLayout& layout, ByteWriter& writer) {
  writer.name(layout.name);
  writer.number(layout.fields.size());
  for (const Field& field : layout.fields) {
    writer.name(field.name);
    writer.number(static_cast<std::uint64_t>(field.kind));
    writer.number(field.size);
  }
}

StructLayout read_struct_layout(ByteReader& reader) {
  StructLayout layout;
  layout.name = reader.name();
  layout.fields.resize(reader.count(3));
  for (Field& field : layout.fields) {
    field.name = reader.name();
    field.kind = reader.enumerator(FieldKind::agent);
    field.size = static_cast<std::size_t>(reader.number(8));
  }
  return layout;
}

bool has_same_fields(const StructLayout& a, const StructLayout& b) {
  const auto same = [](const Field& x, const Field& y) {
    return x.name == y.name && x.kind == y.kind && x.size == y.size;
  };
  return a.name == b.name && std::equal(a.fields.begin(), a.fields.end(), b.fields.begin(), b.fields.end(), same);
}

std::uint64_t field_value(const Field& field, const std::byte* object) {
  const std::byte* at = object + field.offset;
  if (field.kind == FieldKind::real) {
    const ExactFloats exact;
    const double real = field.size == sizeof(float) ? load_as<float>(at) : load_as<double>(at);
    return is_nan(real) ? 0x7FF8000000000000 : std::bit_cast<std::uint64_t>(real);
  }
  const std::uint64_t bits = load_bits(at, field.size);
  if (field.kind != FieldKind::integer) return bits;
  const std::size_t spare = 64 - 8 * field.size;
  const std::int64_t whole = static_cast<std::int64_t>(bits << spare) >> spare;
  return static_cast<std::uint64_t>(whole) << 1U ^ static_cast<std::uint64_t>(whole >> 63);
}

StructConverter::StructConverter(const StructLayout& from, const StructLayout& to) : layout_(&to) {
  if (from.name != to.name) return;
  for (const Field& field : to.fields) {
    const auto source = std::find_if(from.fields.begin(), from.fields.end(), [&](const Field& old) {
      return old.name == field.name && (old.kind == field.kind || (is_whole(old.kind) && is_whole(field.kind)));
    });
    if (source == from.fields.end()) continue;
    matches_.push_back({&field, static_cast<std::size_t>(source - from.fields.begin()), source->kind});
  }
}

void StructConverter::apply(std::span<const std::uint64_t> values, std::byte* object) const {
  std::copy(layout_->default_bytes.begin(), layout_->default_bytes.end(), object);
  for (const auto& [field, source, source_kind] : matches_) {
    if (field->kind == FieldKind::real) {
      store_real(object + field->offset, field->size, std::bit_cast<double>(values[source]));
    } else if (const std::optional<std::uint64_t> bits = bits_for_field(values[source], source_kind, *field)) {
      store_bits(object + field->offset, field->size, *bits);
    }
  }
}

}  // namespace stance::detail
