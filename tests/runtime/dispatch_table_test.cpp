// A machine gives the same results with its dispatch table as it does when the interpreter tries every rule.
#include <gmock/gmock.h>

#include <random>

#include "stance/stance.hpp"

namespace stance::test {
namespace {

struct LoggingOwner {
  std::mt19937 random;
  std::string log{};
};

// Logs all that a hook can see. Sometimes it also makes a request, so that the interpreter must take over.
void random_hook(Context<LoggingOwner>& c) {
  LoggingOwner& owner = c.owner();
  owner.log.append(c.current()).append("<").append(c.previous()).append(std::to_string(c.elapsed()));
  if (c.message() != nullptr) owner.log += c.message()->events()[0].name();
  switch (owner.random() % 16) {
    case 0: c.go(owner.random() % 4); break;
    case 1: c.back(); break;
    case 2: c.raise(owner.random() % 3); break;
    case 3: c.send(c.self(), owner.random() % 3, {.after = 0.1 * static_cast<double>(owner.random() % 3)}); break;
    default: break;
  }
}

Chart<LoggingOwner> random_chart(std::uint32_t seed, bool avoids_table) {
  std::mt19937 random{seed};
  Builder<LoggingOwner> builder{"chart"};
  if (random() % 2 == 0) builder.global({.update = random_hook});
  for (int state = 0; state < 4; ++state) {
    const std::string path = (state >= 2 && seed % 2 == 0 ? "Inner/" : "") + std::to_string(state);
    builder.state(path);
    if (random() % 3 != 0) builder.state(path, {.update = random_hook});
    if (random() % 5 == 0) builder.state(path, {.enter = random_hook, .exit = random_hook});
    if (random() % 5 == 0) builder.rule({.state = path, .on = "after 2 ticks", .to = random() % 4});
    for (int event = 0; event < 3; ++event) {
      if (random() % 4 != 0) builder.rule({.state = path, .on = event, .action = random_hook, .to = random() % 4});
    }
  }
  // A chart with an always rule has an empty dispatch table.
  if (avoids_table) builder.rule({.state = "*", .when = "false", .to = 0});
  return builder.build().value();
}

std::string log_of(std::uint32_t seed, bool avoids_table) {
  LoggingOwner owner{std::mt19937{seed}};
  Machine<LoggingOwner> machine;
  if (avoids_table) machine.on_change([](const Record& /*record*/) {});  // An observer also avoids the table.
  machine.start(owner, random_chart(seed, avoids_table), {.rate = 10});
  for (int step = 0; step < 200; ++step) {
    if (owner.random() % 2 == 0) {
      machine.tick(owner);
    } else {
      owner.log += machine.send(owner, owner.random() % 4) ? " handled " : " ignored ";
    }
    owner.log.append(machine.current()).append("\n");
  }
  return owner.log;
}

TEST(DispatchTable, change_nothing_that_a_hook_can_see) {
  for (std::uint32_t seed = 0; seed < 60; ++seed) ASSERT_EQ(log_of(seed, false), log_of(seed, true)) << "seed " << seed;
}

}  // namespace
}  // namespace stance::test
