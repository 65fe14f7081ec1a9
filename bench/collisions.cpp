#include "collisions.hpp"

#include <fmt/format.h>

#include <cmath>
#include <random>

#include "measure.hpp"
#include "stance/kit/collision.hpp"

namespace bench {
namespace {

/// Boxes that all strike one another, at random places. The area grows with their number.
class Boxes : public Implementation {
 public:
  Boxes(int count, bool is_in_a_row) {
    std::mt19937 generator{1};
    const auto many = static_cast<float>(count);
    std::uniform_real_distribution<float> place{0, is_in_a_row ? 20 * many : 40 * std::sqrt(many)};
    for (int index = 0; index < count; ++index) {
      const stance::kit::Vec2 centre{place(generator), is_in_a_row ? 0 : place(generator)};
      const auto count_strike = [this](const stance::kit::Box& /*striker*/) { ++strikes_; };
      boxes_.push_back(
          collisions_.add({.centre = centre, .size = {20, 20}, .layers = 1, .strikes = 1, .on_struck = count_strike}));
    }
  }

  void tick() override { collisions_.run(); }
  std::uint64_t checksum() override { return strikes_; }

 private:
  stance::kit::Collisions collisions_;
  std::vector<stance::kit::BoxHandle> boxes_;
  std::uint64_t strikes_ = 0;
};

}  // namespace

void print_collisions() {
  fmt::print("\n| ns for each box in a run | on a square | in a row |\n|---|---|---|\n");
  for (const int count : {1000, 10'000, 100'000}) {
    ImplementationsByName scenes;
    scenes["square"] = std::make_unique<Boxes>(count, false);
    scenes["row"] = std::make_unique<Boxes>(count, true);
    std::map<std::string, double> times = measure(scenes, 1, 200'000 / count);
    fmt::print("| {} boxes | {:.0f} | {:.0f} |\n", count, times["square"] / count, times["row"] / count);
  }
}

}  // namespace bench
