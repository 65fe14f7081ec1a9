// A module of a game, built as a shared library that exports only these functions.
#pragma once

#include <array>
#include <stance/message.hpp>
#include <stance/record.hpp>

namespace plugin {

#if defined(_WIN32) && defined(stance_plugin_EXPORTS)
#define PLUGIN_API __declspec(dllexport)
#elif defined(_WIN32)
#define PLUGIN_API __declspec(dllimport)
#else
#define PLUGIN_API __attribute__((visibility("default")))
#endif

struct Hit {
  int amount;
};
struct Heal {
  int amount;
};

/// A float, an agent, a 64-bit integer, a Hit, and a type that only the library knows.
PLUGIN_API std::array<stance::Payload, 5> make_payloads();
PLUGIN_API bool is_hit(stance::GamePointer game);

}  // namespace plugin
