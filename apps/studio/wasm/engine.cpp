// The studio's engine as WebAssembly. src/engine-worker.ts calls these three functions.
#include <string>

#include "studio/player.hpp"
#include "studio/studio.hpp"

namespace {

stance::studio::Player player;
stance::studio::Studio studio{
    {.world = [](const auto& request, const auto& workspace) { return player.answer(request, workspace); }}};
std::string message;  // the request, and then its answer

}  // namespace

extern "C" {

char* request_buffer(std::size_t size) {
  message.resize(size);
  return message.data();
}

const char* answer() {
  message = studio.answer(message);
  return message.data();
}

std::size_t answer_size() { return message.size(); }
}
