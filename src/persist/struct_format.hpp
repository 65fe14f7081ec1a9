// Saves the game's own structs as lists of named numbers, which mean the same on every platform.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/struct_layout.hpp"
#include "persist/bytes.hpp"

namespace stance::detail {

/// A save holds the name of a struct, and the name, kind and size of each field. The name is borrowed from the save.
void write_struct_layout(const StructLayout& layout, ByteWriter& writer);
StructLayout read_struct_layout(ByteReader& reader);
/// Whether the two layouts are equal in all that a save holds.
bool has_same_fields(const StructLayout& a, const StructLayout& b);

/// Returns a field as a save holds it. A signed integer is zigzag-encoded, and a real is the bits of a double.
std::uint64_t field_value(const Field& field, const std::byte* object);

/// Fills a struct from the values of an older layout. A field keeps its default if no old value fits it.
class StructConverter {
 public:
  StructConverter(const StructLayout& from, const StructLayout& to);

  void apply(std::span<const std::uint64_t> values, std::byte* object) const;

 private:
  struct FieldMatch {
    const Field* field;
    std::size_t source;
    FieldKind source_kind;
  };

  const StructLayout* layout_;
  std::vector<FieldMatch> matches_;
};

}  // namespace stance::detail
