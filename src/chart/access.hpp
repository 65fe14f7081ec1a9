// The engine's view of the private parts of public types.
#pragma once

#include <cstdint>
#include <string_view>

#include "stance/message.hpp"

namespace stance::detail {

struct Access {
  static std::uint64_t key(const Name& name) { return name.key_; }
  static std::string_view text(const Name& name) { return name.text_; }
  static bool is_empty(const Payload& payload) { return payload.type_ == nullptr; }
  static std::int32_t whole(const Payload& payload) { return payload.whole_; }
};

}  // namespace stance::detail
