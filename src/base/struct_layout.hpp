// A struct of the game's, as its Codec describes it.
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
};

struct StructLayout {
  explicit StructLayout(Describe describe);

  const void* type = nullptr;
  std::string_view name;                 // empty if it has no Codec
  std::vector<std::byte> default_bytes;  // a value-initialised one
  std::vector<Field> fields;
};

}  // namespace stance::detail
