#include "base/struct_layout.hpp"

#include <cstdint>

namespace stance {

detail::StructLayout::StructLayout(Describe describe) {
  Fields collector{*this};
  describe(collector);
}

std::shared_ptr<const detail::StructLayout> detail::make_layout(Describe describe) {
  return std::make_shared<const StructLayout>(describe);
}

void Fields::begin(detail::TypeId type, std::string_view name, const void* object, std::size_t size) {
  object_ = object;
  layout_.type = type;
  layout_.name = name;
  layout_.default_bytes.assign(static_cast<const std::byte*>(object), static_cast<const std::byte*>(object) + size);
}

std::size_t Fields::descend(std::string_view name) {
  const std::size_t length = path_.size();
  path_.append(length > 0 ? "." : "").append(name);
  return length;
}

void Fields::ascend(std::size_t length) { path_.resize(length); }

void Fields::add(const void* member, std::size_t size, detail::FieldKind kind) {
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(member) - reinterpret_cast<std::uintptr_t>(object_);
  detail::require(offset < layout_.default_bytes.size() && size <= layout_.default_bytes.size() - offset && size <= 8,
                  "a Codec may name only members of the struct that it is given");
  for (const detail::Field& other : layout_.fields) {
    detail::require(other.name != path_, "a Codec has given two fields the same name");
  }
  layout_.fields.push_back({path_, kind, size, offset});
}

}  // namespace stance
