// A machine behaves as a world with one agent does, also after it is saved and loaded.
#include <random>

#include "api/actor.hpp"
#include "support/random_world.hpp"

namespace stance::test {
namespace {

Observer writing_to(Log& log) {
  return [&log](const Record& record) {
    log.add(std::to_string(record.tick) + "." + std::to_string(static_cast<int>(record.type)));
    for (const std::string_view text : {record.previous, record.state, record.text, record.name}) log.add(text);
    if (record.message == nullptr) return;
    for (const Event& event : record.message->events()) log.add(event.name());
    log.add(std::to_string(record.message->get<int>().value_or(-1)));
  };
}

// The agent is the chart's `chief`, and the group `crowd` is empty.
Chart<Actor> random_chart(std::uint32_t seed) {
  const bool has_all = seed >= 60;
  BarSheets sheets = random_world(seed, 3, {.reuses = has_all, .defers = has_all, .timed = has_all}).sheets;
  sheets[0].file = "chief.csv";
  sheets[1].text.erase(0, sheets[1].text.find("\nconstant"));
  sheets.erase(sheets.begin() + 2);
  return Builder<Actor>{read(sheets).value(), "chief"}
      .group("crowd")
      .call("note", [](Actor& self, int number, float) { self.hp ^= number; })
      .build()
      .value();
}

TEST(WorldOfOne, has_the_trace_of_a_machine_that_is_saved_and_loaded_at_random) {
  const auto ignore_post = [](const Recipient&, const Message&, Seconds) {};
  std::size_t compared = 0;
  for (std::uint32_t seed = 0; seed < 90; ++seed) {
    const Chart<Actor> chart = random_chart(seed);
    Log in_world;
    Log in_machine;
    Actor attached;
    World world{{.rate = 10, .seed = seed}};
    world.observe(writing_to(in_world));
    const AgentId id = world.attach(chart, attached, "chief");
    world.deliver();
    Actor alone;
    alone.machine.observe(writing_to(in_machine));
    alone.machine.start(alone, chart,
                        {.rate = 10, .seed = seed, .post = ignore_post, .report = [](const Diagnostic&) {}});

    std::mt19937 random{seed};
    for (int tick = 0; tick < 50; ++tick) {
      if (random() % 3 == 0) {
        const EventSet events = random() % 2 == 0 ? EventSet{"Ping.loud", "Alarm"} : EventSet{"Pong"};
        const SendOptions options{.after = static_cast<double>(random() % 3) * 0.15, .with = tick};
        world.send(id, events, options);
        world.deliver();
        alone.machine.send(alone, events, options);
      }
      const std::string trace = in_world.take();
      ASSERT_EQ(in_machine.take(), trace) << "seed " << seed << ", tick " << tick;
      compared += trace.size();
      if (random() % 8 == 0) {
        const Actor saved = alone;
        for (int ahead = 0; ahead < 5; ++ahead) alone.machine.tick(alone);
        in_machine.take();
        alone = saved;
      }
      world.step();
      alone.machine.tick(alone);
      ASSERT_EQ(alone.machine.states(), world.states(id)) << "seed " << seed << ", tick " << tick;
      ASSERT_EQ(alone.hp, attached.hp) << "seed " << seed << ", tick " << tick;
    }
  }
  EXPECT_GT(compared, 50'000U);
}

}  // namespace
}  // namespace stance::test
