#include "runtime/payload_types.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/message_fields.hpp"

namespace stance::detail {

namespace {

constexpr auto built_in_codecs =
    codecs<std::int32_t, float, bool, AgentId, char, std::int8_t, std::int16_t, std::int64_t, std::uint8_t,
           std::uint16_t, std::uint32_t, std::uint64_t, MessageFields>;

}  // namespace

template <class Matches>
const StructLayout* PayloadTypes::find_if(Matches matches) {
  if (layouts_.empty()) {
    for (const Codecs list : {codecs_, Codecs{built_in_codecs}}) {
      for (const Describe describe : list) layouts_.emplace_back(describe);
    }
    for (const StructLayout& layout : layouts_) {
      const auto clashes = [&](const StructLayout& other) {
        return other.name == layout.name && other.type != layout.type;
      };
      require(std::none_of(layouts_.begin(), layouts_.end(), clashes), "two Codecs have the same name");
    }
  }
  for (const StructLayout& layout : layouts_) {
    if (matches(layout)) return &layout;
  }
  return nullptr;
}

const StructLayout* PayloadTypes::find(TypeId type) {
  return find_if([&](const StructLayout& layout) { return layout.type == type; });
}

const StructLayout* PayloadTypes::find(std::string_view name) {
  return find_if([&](const StructLayout& layout) { return layout.name == name; });
}

const StructLayout* PayloadTypes::add_unknown(StructLayout layout) {
  constexpr std::size_t most_types = 1000;
  std::size_t bytes = 0;
  for (Field& field : layout.fields) {
    if (!std::has_single_bit(field.size) || (field.kind == FieldKind::real && field.size < sizeof(float)))
      return nullptr;
    field.offset = std::exchange(bytes, bytes + field.size);
  }
  if (bytes > Payload::capacity || unknown_names_.size() == most_types) return nullptr;
  const std::string& name = unknown_names_.emplace_back(layout.name);
  layout.name = name;
  layout.type = {&name};
  layout.default_bytes.resize(bytes);
  return &layouts_.emplace_back(std::move(layout));
}

}  // namespace stance::detail
