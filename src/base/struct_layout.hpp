// The layout of one of the game's structs, as its Codec describes it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "stance/codec.hpp"

namespace stance::detail {

struct Field {
  std::string name;  // such as "aim.x" or "path.3"; empty for a type that is one number
  FieldKind kind = FieldKind::integer;
  std::size_t size = 0;
  std::size_t offset = 0;

  /// The type as which a chart sees it.
  Type chart_type() const {
    if (kind == FieldKind::real) return Type::real;
    return kind == FieldKind::boolean ? Type::boolean : kind == FieldKind::agent ? Type::agent : Type::integer;
  }
};

struct StructLayout {
  StructLayout() = default;
  explicit StructLayout(Describe describe);

  TypeId type;                           // false if the layout was read from a save
  std::string_view name;                 // empty if it has no Codec
  std::vector<std::byte> default_bytes;  // the bytes of a value-initialised object
  std::vector<Field> fields;
};

}  // namespace stance::detail
