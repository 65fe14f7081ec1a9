// The engine's view of the private parts of public types.
#pragma once

#include <cstdint>
#include <string_view>

#include "stance/message.hpp"

namespace stance::detail {

struct Access {
  static std::uint64_t key(const Event& event) { return event.key_; }
  static std::string_view text(const Event& event) { return event.text_; }
};

}  // namespace stance::detail
