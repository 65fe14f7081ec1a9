// For the `stance` program, which has none of a game's Codecs.
#pragma once

#include "stance/world.hpp"

namespace stance::detail {

/// Lets the world restore letters whose payloads have no Codec. It keeps their bytes, and saves them again unchanged.
void keep_unknown_payloads(World& world);

}  // namespace stance::detail
