// An agent that has an owner gives the same results with its routines as it does when the interpreter tries every rule.
#include <gmock/gmock.h>

#include "stance/stance.hpp"
#include "support/random_world.hpp"

namespace stance::test {
namespace {

struct RoutineOwner {
  int hits = 0;
  float heat = 0;
  bool alert = false;
  std::string log{};
};

Chart<RoutineOwner> chart_with_hooks(const RandomWorld& world, std::uint32_t seed) {
  Builder<RoutineOwner> builder{read(world.sheets).value(), "actor"};
  if (seed % 3 != 0) builder.bind("hits", &RoutineOwner::hits).bind("alert", &RoutineOwner::alert);
  if (seed % 3 == 1) builder.bind("heat", &RoutineOwner::heat);
  builder.call("note", [](RoutineOwner& self, int number, float /*unused*/) { self.log += std::to_string(number); });
  const auto update = [states = world.states](Context<RoutineOwner>& c) {
    c.owner().log.append(c.current());
    const int choice = c.random(0, 24);
    if (choice < 3) c.go(states[static_cast<std::size_t>(c.random(1, static_cast<int>(states.size()) - 1))].path);
    if (choice == 3) c.raise("Alarm");
    if (choice == 4) c.back();
  };
  for (std::size_t state = seed % 4; seed % 2 == 0 && state < world.states.size(); state += 3) {
    if (world.states[state].kind == RandomState::Kind::final) continue;
    state == 0 ? builder.global({.update = update}) : builder.state(world.states[state].path, {.update = update});
  }
  return builder.build().value();
}

// An observer keeps an agent from running any routine.
std::string log_of_routines(const Chart<RoutineOwner>& chart, bool is_observed) {
  const auto ignore = [](const auto& /*record*/) {};
  RoutineOwner alone;
  Machine<RoutineOwner> machine;
  RoutineOwner attached;
  World world{{.rate = 10, .report = ignore}};
  if (is_observed) machine.observe(ignore);
  if (is_observed) world.observe(ignore);
  machine.start(alone, chart, {.rate = 10, .report = ignore});
  world.attach(chart, attached);
  for (int tick = 1; tick <= 60; ++tick) {
    machine.tick(alone);
    world.step();
    if (tick % 7 == 0) machine.send(alone, "Alarm");
    alone.log += " " + std::to_string(machine.hash(alone)) + " " + std::to_string(world.hash()) + "\n";
  }
  return alone.log + attached.log;
}

TEST(Routine, changes_no_result) {
  for (std::uint32_t seed = 0; seed < seeds_to_try(120); ++seed) {
    const RandomWorld world = random_world(
        seed, 0, {.plain = seed % 5 != 0, .defers = seed % 7 == 0, .timed = seed % 11 == 0, .quiet = seed % 4 != 0});
    const Chart<RoutineOwner> chart = chart_with_hooks(world, seed);
    ASSERT_EQ(log_of_routines(chart, false), log_of_routines(chart, true)) << "seed " << seed << "\n"
                                                                           << world.sheets[0].text;
  }
}

}  // namespace
}  // namespace stance::test
