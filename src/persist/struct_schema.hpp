// The game's own structs, as lists of named numbers that mean the same on every platform.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/struct_layout.hpp"
#include "persist/bytes.hpp"

namespace stance::detail {

/// What a save says of a struct. It borrows its names.
struct StructSchema {
  struct Member {
    std::string_view name;
    FieldKind kind = FieldKind::integer;
    std::size_t size = 0;

    friend bool operator==(const Member&, const Member&) = default;
  };

  std::string_view name{};  // empty if there is no struct, or it has no Codec
  std::vector<Member> members{};

  friend bool operator==(const StructSchema&, const StructSchema&) = default;
};

StructSchema schema_of(const StructLayout& layout);
void write_struct_schema(const StructSchema& schema, ByteWriter& writer);
StructSchema read_struct_schema(ByteReader& reader);

/// A field as a save holds it: a signed integer zigzagged, a real as the bits of a double, and all else as it is.
std::uint64_t field_value(const Field& field, const std::byte* object);

/// Fills a struct from the values of an older schema of it. A field that has no value, or none that fits, stays fresh.
class StructConverter {
 public:
  StructConverter(const StructSchema& from, const StructLayout& to);

  void apply(std::span<const std::uint64_t> values, std::byte* object) const;

 private:
  struct Link {
    const Field* field;
    std::size_t source;
    FieldKind source_kind;
  };

  const StructLayout* layout_;
  std::vector<Link> links_;
};

}  // namespace stance::detail
