// A world holds only what its agents and its mail need.
#include <map>
#include <random>
#include <set>

#include "api/actor.hpp"
#include "persist/support.hpp"
#include "stance/check.hpp"
#include "world/loading.hpp"

namespace stance::test {

namespace {

std::size_t snapshot_size(const World& world) {
  Snapshot snapshot;
  world.snapshot(snapshot);
  return snapshot.size();
}

TEST(Growth, empty_groups_are_forgotten_but_not_those_with_mail_or_a_row) {
  Play play{"A | Hi | | say \"hi\"\n\nagent | chart | count\nbob | hero\nlisted | hero | 0"};
  World& world = play.world();
  world.join({1}, "awaited");
  world.send("awaited", "Hi", {.after = 0.1});
  world.leave({1}, "awaited");
  const std::size_t before = world.save().value().bytes().size();
  world.start_recording();
  for (int squad = 0; squad < 3000; ++squad) {
    world.join({1}, "squad" + std::to_string(squad));
    world.leave({1}, "squad" + std::to_string(squad));
  }
  EXPECT_LT(world.save().value().bytes().size(), before + 700);
  world.restore(world.save().value()).value();
  world.join({1}, "awaited");
  world.send("listed", "Hi");
  EXPECT_EQ(play.step(), "@1 hi");
  EXPECT_EQ(world.mail().undeliverable, 0U);
  Replay replay = Replay::start(world, world.stop_recording().value()).value();
  EXPECT_TRUE(replay.step());
}

TEST(Growth, groups_agree_with_a_model_and_with_a_restored_world) {
  const Chart<> chart = Builder<>{sheet("A")}.build().value();
  World world;
  World restored;
  std::map<std::string, std::set<std::uint32_t>> model;
  std::mt19937 random{1};
  for (int round = 0; round < 6000; ++round) {
    if (round % 1500 == 1) restored.restore(world.save().value(), {chart}).value();
    const std::string group = "g" + std::to_string(round / 8 + static_cast<int>(random() % 5));
    const AgentId id{static_cast<std::uint32_t>(round / 4 + 1) - static_cast<std::uint32_t>(random() % 8)};
    const int call = round % 4;
    for (World* one : {&restored, &world}) {
      if (call == 0) one->spawn(chart);
      if (call == 1 && one->join(id, group)) model[group].insert(id.number);
      if (call == 2 && one->leave(id, group)) model[group].erase(id.number);
      if (call == 3) one->remove(id);
    }
    if (round % 100 == 99) {
      ASSERT_EQ(restored.hash(), world.hash()) << round;
    }
  }
  for (auto& [group, members] : model) {
    std::erase_if(members, [&](std::uint32_t id) { return world.status({id}) == Status::absent; });
    ASSERT_EQ(world.agents(group).size(), members.size()) << group;
    for (const AgentId id : world.agents(group)) EXPECT_TRUE(members.contains(id.number));
  }
}

TEST(Growth, event_names_from_cpp_are_dropped_once_delivered) {
  const Draft draft = sheet("A | Hit | | n += 1\nA | Late.one | | say \"late\"\n\nvariable | type\nn");
  Play play{draft};
  Actor actor;
  actor.machine.start(actor, Builder<Actor>{draft}.build().value(), {.rate = 10});
  play.world().send("hero", "Late.one.X", {.after = 500.1});
  actor.machine.send(actor, "Hit.waits", {.after = 500.1});
  for (int tick = 0; tick < 5000; ++tick) {
    const std::string event = "Hit.n" + std::to_string(tick);
    play.world().send("hero", event);
    play.world().cancel(event + "x");
    play.world().step();
    actor.machine.send(actor, event, {.after = 0.1});
    actor.machine.tick(actor);
  }
  EXPECT_LT(play.world().save().value().bytes().size(), 4000U);
  EXPECT_LT(actor.machine.save().value().bytes().size(), 4000U);
  EXPECT_THAT(play.world().save().value().bytes(), HasSubstr("Late.one.X"));
  EXPECT_EQ(play.step(), "@5001 late");
  EXPECT_EQ(play.value("n"), "5000");
  actor.machine.tick(actor);
  EXPECT_EQ(actor.machine.get<int>(actor, "n"), 5001);
}

// A chart of four used states, and some that nothing enters. `A` and `B` are the regions of a parallel state.
std::string wanderer(int unused, int agents) {
  std::string rows = "P | | | | | parallel\nP | every 3s | | | Out\nOut | after 0.3s | | | back\n";
  for (const char* state : {"A/S1", "A/S2", "A/S3", "A/S4", "B/S1", "B/S2", "B/S3", "B/S4"}) {
    rows += "P/" + std::string{state} + " | tick | | | S1, S2, S3, S4, back: 3, stay\n";
  }
  for (int state = 0; state < unused; ++state) rows += "P/A/Unused" + std::to_string(state) + "\n";
  return rows + "\nagent | chart | count\nmob | hero | " + std::to_string(agents);
}

TEST(Growth, a_trail_costs_what_it_holds_and_acts_the_same) {
  World small{{.rate = 10}};
  World large{{.rate = 10}};
  small.load(sheet(wanderer(0, 200))).value();
  large.load(sheet(wanderer(1000, 200))).value();
  Snapshot snapshot;
  for (int tick = 0; tick < 80; ++tick) {
    large.snapshot(snapshot);
    large.step();
    tick % 20 == 19 ? static_cast<void>(large.restore(large.save().value()).value()) : large.restore(snapshot);
    if (tick % 20 != 19) large.step();
    small.step();
    for (World* world : {&small, &large}) world->remove({static_cast<std::uint32_t>(2 * tick + 1)});
    ASSERT_EQ(large.hash(), small.hash()) << tick;
  }
  EXPECT_LT(snapshot_size(large), 2 * snapshot_size(small));
}

TEST(Growth, thousands_of_regions_may_finish_on_one_tick) {
  std::string rows = "P | done | | | End | parallel\nEnd\n";
  for (int region = 0; region < 3000; ++region) {
    const std::string path = "P/R" + std::to_string(region);
    rows += path + "/Work | after 1 tick | | | Done\n" + path + "/Done | | | | | final\n";
  }
  Play play{rows};
  play.world().step();
  EXPECT_EQ(play.states(), "End");
  EXPECT_THAT(play.reports(), testing::IsEmpty());
}

TEST(Growth, charts_share_the_code_of_an_input_where_its_names_mean_the_same) {
  BarSheets sheets{{"world.csv", "at | do\n1 | n += 1\n2 | n += if(in(B), 10, 100)\nSOON | n += 1000"}};
  for (int chart = 0; chart < 30; ++chart) {
    sheets.push_back(
        {"c" + std::to_string(chart) + ".csv", std::string{"state | to\n"} + (chart % 2 == 0 ? "A\nB" : "B") +
                                                   "\n\nvariable | type\n" + (chart % 3 == 0 ? "_pad\nn" : "n") +
                                                   "\n\nconstant | value\nSOON | " + std::to_string(chart + 1)});
  }
  Play play{sheets};
  play.step(10);
  for (int chart = 0; chart < 30; ++chart) {
    EXPECT_EQ(play.value("n", "c" + std::to_string(chart)),
              std::to_string(1 + (chart % 2 == 0 ? 100 : 10) + (chart < 10 ? 1000 : 0)));
  }
  EXPECT_EQ(detail::runtime_of(play.world()).drafts[0]->compiled.chart_inputs.size(), 2U + 4U + 30U);
  EXPECT_THAT(to_string(check(read(sheets).value()).diagnostics()), testing::Not(HasSubstr("never used")));
}

}  // namespace

}  // namespace stance::test
