// The C++ side of the comparison of languages: it steps a crowd and sums two of its columns.
#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "stance/files.hpp"
#include "stance/world.hpp"

namespace {

struct Sums {
  double x = 0;
  double y = 0;
};

Sums added(Sums sums, std::span<const float> x, std::span<const float> y) {
  for (std::size_t index = 0; index < x.size(); ++index) {
    sums.x += x[index];
    sums.y += y[index];
  }
  return sums;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    static_cast<void>(std::fputs("usage: stance-walkers FOLDER TICKS\n", stderr));
    return 2;
  }
  stance::World world;
  world.load(stance::load(argv[1]).value()).value();
  Sums sums;
  const auto run = [&](long rounds) {
    for (long round = 0; round < rounds; ++round) {
      world.step();
      const stance::Columns walkers = world.columns("walker");
      const std::span<const float> x = walkers.read<float>("x");
      const std::span<const float> y = walkers.read<float>("y");
      sums = added(sums, x, y);
    }
  };
  run(100);
  const auto start = std::chrono::steady_clock::now();
  run(std::strtol(argv[2], nullptr, 10));
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
  std::printf("%.6f %.0f\n", took.count(), sums.x + sums.y);
}
