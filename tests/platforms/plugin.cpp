#include "plugin.hpp"

namespace {
struct Secret {
  int value;
};
}  // namespace

std::array<stance::Payload, 5> plugin::make_payloads() {
  return {2.5F, stance::AgentId{1}, std::int64_t{7}, Hit{3}, Secret{4}};
}

bool plugin::is_hit(stance::GamePointer game) { return game.get<Hit>() != nullptr; }
