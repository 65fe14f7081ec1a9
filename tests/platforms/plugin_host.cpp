// Checks that types keep their identity when they cross from a shared library into the engine, and back.
#include <cstdio>
#include <stance/world.hpp>

#include "plugin.hpp"

namespace {
struct Secret {
  int value;
};
}  // namespace

int main() {
  const auto [real, agent, wide, hit, secret] = plugin::make_payloads();
  constexpr std::string_view sheet =
      "state,on,do\nA,Push,force = value\nA,Meet,who = value\n\n"
      "variable,type\nforce,float\nwho,agent\n\nevent,type\nPush,float\nMeet,agent";
  stance::World world;
  world.load(stance::read_sheets({{"hero.csv", sheet}}).value()).value();
  world.send("hero", "Push", {.with = real});
  world.send("hero", "Meet", {.with = agent});
  world.send("hero", "Push.later", {.after = 1, .with = wide});
  world.step();

  plugin::Hit a_hit{};
  plugin::Heal a_heal{};
  const std::array<std::pair<const char*, bool>, 6> claims{{
      {"a sheet reads a float", world.get<float>({1}, "force") == 2.5F},
      {"a sheet reads an agent", world.get<stance::AgentId>({1}, "who") == stance::AgentId{1}},
      {"a 64-bit integer is saved", static_cast<bool>(world.save())},
      {"a struct is known", hit.get<plugin::Hit>() && !hit.get<plugin::Heal>()},
      {"private types of one name differ", !secret.get<Secret>()},
      {"the library knows the game", plugin::is_hit(&a_hit) && !plugin::is_hit(&a_heal)},
  }};
  int failures = 0;
  for (const auto& [claim, holds] : claims) {
    if (holds) continue;
    std::fprintf(stderr, "not true: %s\n", claim);
    ++failures;
  }
  return failures;
}
