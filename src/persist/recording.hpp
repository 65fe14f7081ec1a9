// The entries of a recording; docs/save-format.md describes them.
#pragma once

#include <cstdint>

#include "world/witness.hpp"

namespace stance::detail {

/// An entry starts with the kind of its Deed, or with one of these.
enum class Mark : std::uint8_t { write = 32, check };

static_assert(static_cast<int>(Deed::Kind::restore) == 11 && std::variant_size_v<Value> == 5,
              "recordings hold these numbers");

}  // namespace stance::detail
