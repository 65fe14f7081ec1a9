// Prints whether the sheet that its argument names is compiled, and the world's hash after a while.
#include <fstream>
#include <iostream>
#include <sstream>
#include <stance/stance.hpp>

// NOLINTNEXTLINE(bugprone-exception-escape): a failure should end the program
int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::ostringstream text;
  text << std::ifstream{argv[1]}.rdbuf();
  stance::World world;
  world.load(stance::read_sheets({{"mob.csv", text.str()}}).value()).value();
  for (int tick = 0; tick < 50; ++tick) world.step();
  std::cout << (world.is_compiled("mob") ? "compiled " : "interpreted ") << world.hash() << "\n";
}
