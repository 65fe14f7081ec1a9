// Prints the agents of a world on disk, with stance::files.
#include <cstdio>
#include <stance/files.hpp>
#include <stance/world.hpp>

int main(int count, char** arguments) {
  if (count != 2) return 2;
  stance::World world;
  world.load(stance::load(arguments[1]).value()).value();
  for (const stance::AgentId agent : world.agents()) std::puts(world.name(agent).c_str());
}
