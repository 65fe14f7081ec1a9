// Generated C++ gives the same results as the interpreter.
#include <gmock/gmock.h>

#include "compiled/samples.hpp"
#include "ir/compiled_code.hpp"
#include "stance/stance.hpp"
#include "world/world_runtime.hpp"

namespace stance::test {
namespace {

enum class Watching { nothing, changes, all };

Observer log_to(std::string& log) {
  return [&log](const Record& record) {
    log += std::to_string(record.agent.number) + " " + std::to_string(static_cast<int>(record.type));
    log.append(record.state).append(record.previous).append(record.text).append(record.name) += "\n";
  };
}

std::string run_crowd(std::uint32_t seed, bool is_compiled, Watching watching, detail::Batching batching) {
  detail::hide_compiled_code(!is_compiled);
  std::string log;
  World world{{.rate = 10, .seed = seed}};
  detail::runtime_of(world).batches.use(batching);
  if (watching == Watching::changes) world.on_change(log_to(log));
  if (watching == Watching::all) world.observe(log_to(log));
  world.load(read(sample(seed)).value()).value();
  EXPECT_EQ(world.is_compiled("actor"), is_compiled);
  for (std::uint32_t tick = 1; tick <= (watching == Watching::all ? 10 : 60); ++tick) {
    if (tick == 45) world.set_timescale(AgentId{7}, 0.5);
    world.step();
    log += std::to_string(world.hash()) + "\n";
  }
  return log;
}

TEST(Compiled, a_crowd_has_the_hashes_and_the_records_of_the_interpreter) {
  using detail::Batching;
  for (std::uint32_t seed = 0; seed <= random_samples; ++seed) {
    for (const Watching watching : {Watching::nothing, Watching::changes, Watching::all}) {
      const std::string expected = run_crowd(seed, false, watching, Batching::off);
      for (const Batching batching : {Batching::best, Batching::portable, Batching::off}) {
        ASSERT_TRUE(run_crowd(seed, true, watching, batching) == expected)
            << "seed " << seed << ", watching " << static_cast<int>(watching) << ", batching "
            << static_cast<int>(batching);
      }
    }
  }
}

struct Fighter {
  int hits = 0;
  float heat = 0;
  bool alert = false;
  std::string log{};
};

Chart<Fighter> fighter_chart(const BarSheets& sheets, bool binds) {
  Builder<Fighter> builder{read(sheets).value(), "actor"};
  if (binds) builder.bind("hits", &Fighter::hits).bind("heat", &Fighter::heat).bind("alert", &Fighter::alert);
  return builder.call("note", [](Fighter& self, int number, float) { self.log += std::to_string(number); })
      .build()
      .value();
}

// An observer keeps a machine from running any routine, so that is the reference.
enum class Way { interpreter, routine, compiled };

std::string run_machine(std::uint32_t seed, Way way, bool binds) {
  detail::hide_compiled_code(way != Way::compiled);
  Fighter fighter;
  Machine<Fighter> machine;
  if (way == Way::interpreter) machine.observe([](const Record&) {});
  machine.start(fighter, fighter_chart(sample(seed), binds),
                {.rate = 10, .seed = seed, .report = [](const Diagnostic&) {}});
  if (seed == random_samples) {
    EXPECT_EQ(machine.is_compiled(), way == Way::compiled);
  }
  for (int tick = 1; tick <= 200; ++tick) {
    tick % 50 < 40 ? machine.tick(fighter) : machine.update(fighter, 0.03);
    if (tick % 7 == 0) machine.send(fighter, "Alarm");
    fighter.log += " " + std::to_string(machine.hash(fighter)) + "\n";
  }
  return fighter.log;
}

TEST(Compiled, a_machine_has_the_hashes_of_the_interpreter) {
  for (std::uint32_t seed = 0; seed <= random_samples; ++seed) {
    for (const bool binds : {false, true}) {
      const std::string expected = run_machine(seed, Way::interpreter, binds);
      ASSERT_EQ(run_machine(seed, Way::routine, binds), expected) << "seed " << seed;
      ASSERT_EQ(run_machine(seed, Way::compiled, binds), expected) << "seed " << seed;
    }
  }
}

TEST(Compiled, an_edited_row_falls_back_and_an_edited_constant_does_not) {
  detail::hide_compiled_code(false);
  World world;
  world.load(read(restless_sample()).value()).value();
  Fighter fighter;
  Machine<Fighter> machine;
  machine.start(fighter, fighter_chart(restless_sample(), true));
  const auto is_compiled_after = [&](const BarSheets& edited) {
    world.reload(read(edited).value()).value();
    machine.reload(fighter, read(edited).value()).value();
    EXPECT_EQ(machine.is_compiled(), world.is_compiled("actor"));
    return world.is_compiled("actor");
  };
  EXPECT_FALSE(is_compiled_after(restless_sample(4, 1)));
  EXPECT_TRUE(is_compiled_after(restless_sample(3, 100)));
  world.step();
  machine.tick(fighter);
  EXPECT_EQ(world.current(AgentId{1}), "Away/Bank");
  EXPECT_EQ(machine.current(), "Away/Bank");
  EXPECT_FALSE(world.is_compiled("nobody"));
}

}  // namespace
}  // namespace stance::test
