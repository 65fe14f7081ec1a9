// A machine's shortcuts do what the stepper does.
#include <gmock/gmock.h>

#include <random>

#include "stance/stance.hpp"

namespace stance::test {
namespace {

struct Diary {
  std::mt19937 dice;
  std::string text{};
};

// Notes all that it can see, and now and then does something that ends the shortcut.
void meddle(Context<Diary>& c) {
  Diary& diary = c.owner();
  diary.text.append(c.current()).append("<").append(c.previous()).append(std::to_string(c.elapsed()));
  if (c.message() != nullptr) diary.text += c.message()->events()[0].name();
  switch (diary.dice() % 16) {
    case 0: c.go(diary.dice() % 4); break;
    case 1: c.back(); break;
    case 2: c.raise(diary.dice() % 3); break;
    case 3: c.send(c.self(), diary.dice() % 3, {.after = 0.1 * static_cast<double>(diary.dice() % 3)}); break;
    default: break;
  }
}

Chart<Diary> random_chart(std::uint32_t seed, bool takes_the_long_way) {
  std::mt19937 dice{seed};
  Builder<Diary> builder{"chart"};
  if (dice() % 2 == 0) builder.global({.update = meddle});
  for (int state = 0; state < 4; ++state) {
    const std::string path = (state >= 2 && seed % 2 == 0 ? "Inner/" : "") + std::to_string(state);
    builder.state(path);
    if (dice() % 3 != 0) builder.state(path, {.update = meddle});
    if (dice() % 5 == 0) builder.state(path, {.enter = meddle, .exit = meddle});
    if (dice() % 5 == 0) builder.rule({.state = path, .on = "after 2 ticks", .to = dice() % 4});
    for (int event = 0; event < 3; ++event) {
      if (dice() % 4 != 0) builder.rule({.state = path, .on = event, .action = meddle, .to = dice() % 4});
    }
  }
  // A chart with an always row has no shortcuts.
  if (takes_the_long_way) builder.rule({.state = "*", .when = "false", .to = 0});
  return builder.build().value();
}

std::string diary_of(std::uint32_t seed, bool takes_the_long_way) {
  Diary diary{std::mt19937{seed}};
  Machine<Diary> machine;
  if (takes_the_long_way) machine.on_change([](const Record& /*record*/) {});  // nor does a watched move take any
  machine.start(diary, random_chart(seed, takes_the_long_way), {.rate = 10});
  for (int step = 0; step < 200; ++step) {
    if (diary.dice() % 2 == 0) {
      machine.tick(diary);
    } else {
      diary.text += machine.send(diary, diary.dice() % 4) ? " handled " : " ignored ";
    }
    diary.text.append(machine.current()).append("\n");
  }
  return diary.text;
}

TEST(Shortcuts, change_nothing_that_a_hook_can_see) {
  for (std::uint32_t seed = 0; seed < 60; ++seed)
    ASSERT_EQ(diary_of(seed, false), diary_of(seed, true)) << "seed " << seed;
}

}  // namespace
}  // namespace stance::test
