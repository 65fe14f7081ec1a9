// Converts between the fields of an event and the game's structs, by the names in their Codecs.
#include <cstring>
#include <utility>

#include "base/exact_floats.hpp"
#include "base/struct_layout.hpp"
#include "base/text.hpp"
#include "runtime/message_fields.hpp"

namespace stance::detail {

namespace {

// Calls `use` with a zero of the member's C++ type.
template <class Use>
void with_member_type(const Field& member, Use use) {
  const bool is_signed = member.kind == FieldKind::integer;
  if (member.size == 1) return is_signed ? use(std::int8_t{}) : use(std::uint8_t{});
  if (member.size == 2) return is_signed ? use(std::int16_t{}) : use(std::uint16_t{});
  if (member.size == 4) return use(std::int32_t{});
  return member.kind == FieldKind::real ? use(double{}) : use(std::int64_t{});
}

// Visits each member with the index of its field. Returns false unless members and fields match one to one.
template <class Visit>
bool match_members(const StructLayout& layout, std::span<const Word> tags, Visit visit) {
  if (layout.fields.size() != tags.size() || tags.empty()) return false;
  const ExactFloats exact;
  for (const Field& member : layout.fields) {
    const auto tag = std::find(tags.begin(), tags.end(), field_tag(field_key(fold(member.name)), member.chart_type()));
    if (tag == tags.end()) return false;
    with_member_type(member,
                     [&](auto zero) { visit(member.offset, zero, static_cast<std::size_t>(tag - tags.begin())); });
  }
  return true;
}

}  // namespace

std::optional<MessageFields> to_fields(const std::byte* object, const StructLayout& layout,
                                       std::span<const Word> tags) {
  std::array<Word, limits::message_fields> words{};
  bool fits = true;
  const auto read = [&]<class T>(std::size_t offset, T value, std::size_t field) {
    std::memcpy(&value, object + offset, sizeof value);
    if constexpr (std::is_floating_point_v<T>) {
      words[field] = word_of(static_cast<float>(value));
    } else {
      fits = fits && std::in_range<std::int32_t>(value);
      words[field] = static_cast<Word>(value);
    }
  };
  if (!match_members(layout, tags, read) || !fits) return std::nullopt;
  return MessageFields::of(tags, words.data());
}

bool read_fields(const Payload& payload, const StructLayout& layout, std::byte* object) {
  if (data_of(payload).type != type_id<MessageFields>()) return false;
  const auto fields = std::bit_cast<MessageFields>(data_of(payload).bytes);
  std::copy(layout.default_bytes.begin(), layout.default_bytes.end(), object);
  return match_members(layout, fields.used_tags(), [&]<class T>(std::size_t offset, T value, std::size_t field) {
    if constexpr (std::is_floating_point_v<T>) {
      value = as_real(fields.values[field]);
    } else {
      value = static_cast<T>(as_int(fields.values[field]));
    }
    std::memcpy(object + offset, &value, sizeof value);
  });
}

}  // namespace stance::detail
