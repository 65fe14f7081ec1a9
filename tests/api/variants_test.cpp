// Several charts from one sheet, and charts that a world meets after a reload.
#include <map>

#include "api/actor.hpp"
#include "persist/support.hpp"

namespace stance::test {

namespace {

struct Unit {
  int hp = 10;
  std::string kind{};
};

Draft soldiers(const std::string& rows = "Stand | Go | hp > 0 | | March\nMarch", const std::string& more = "") {
  return read({{"soldier.csv", "state | on | if | do | to\n" + rows + "\n\nvariable | type\nhp | int\n\n" + more}})
      .value();
}

Builder<Unit> archer(const Draft& draft) {
  return Builder<Unit>{draft, "soldier"}.bind("hp", &Unit::hp).state("Stand", {.update = [](Unit& unit) {
                                                                       unit.kind = "archer";
                                                                     }});
}
Builder<Unit> knight(const Draft& draft) {
  return Builder<Unit>{draft, "soldier"}.bind("hp", &Unit::hp).state("Stand", {.update = [](Unit& unit) {
                                                                       unit.kind = "knight";
                                                                     }});
}

class Variants : public testing::Test {
 protected:
  Role role(const Chart<Unit>& chart) {
    return {chart, [this](AgentId id) -> Unit& { return units[id.number]; }};
  }
  Save save_with(const Chart<Unit>& first, const Chart<Unit>& second) {
    world.attach(first, units[1]);
    world.attach(second, units[2]);
    return world.save().value();
  }

  const Draft draft = soldiers();
  std::map<std::uint32_t, Unit> units;
  Watched watched;
  World& world = watched.world;
};

TEST_F(Variants, named_charts_keep_their_agents_whatever_the_order_of_the_roles) {
  const Chart<Unit> archers = archer(draft).named("archer").build().value();
  const Chart<Unit> knights = knight(draft).named("knight").build().value();
  EXPECT_EQ(archers.name(), "archer");
  World later{{.rate = 10}};
  const Result<Changes> restored = later.restore(save_with(archers, knights), {role(knights), role(archers)});
  EXPECT_THAT(restored.diagnostics(), testing::IsEmpty());
  later.step();
  EXPECT_EQ(units[1].kind + units[2].kind, "archerknight");
}

TEST_F(Variants, restore_reports_charts_that_share_a_name) {
  const Chart<Unit> archers = archer(draft).build().value();
  const Chart<Unit> knights = knight(draft).build().value();
  Watched later;
  later.world.restore(save_with(archers, knights), {role(knights), role(archers)}).value();
  EXPECT_THAT(later.take(), HasSubstr("several charts are called 'soldier'"));
}

TEST_F(Variants, each_role_supplies_the_owners_of_its_own_chart) {
  const Chart<Unit> archers = archer(draft).build().value();
  const Chart<Unit> knights = knight(draft).build().value();
  save_with(archers, knights);
  Snapshot snapshot;
  world.snapshot(snapshot);
  Unit first;
  Unit second;
  world.restore(snapshot, {{archers, [&](AgentId) -> Unit& { return first; }},
                           {knights, [&](AgentId) -> Unit& { return second; }}});
  world.step();
  EXPECT_EQ(first.kind + second.kind, "archerknight");
}

TEST_F(Variants, reload_of_one_chart_is_refused_if_it_would_merge_two_kinds) {
  save_with(archer(draft).build().value(), knight(draft).build().value());
  EXPECT_THAT(refusal(world.reload(archer(draft).build().value())), HasSubstr("Builder::named"));
  world.step();
  EXPECT_EQ(units[1].kind + units[2].kind, "archerknight");
}

TEST_F(Variants, reload_of_one_chart_replaces_its_copies_with_a_warning) {
  save_with(archer(draft).build().value(), archer(draft).build().value());
  world.reload(knight(draft).build().value()).value();
  EXPECT_THAT(watched.take(), HasSubstr("this one replaces them all"));
  world.step();
  EXPECT_EQ(units[1].kind + units[2].kind, "knightknight");
}

TEST_F(Variants, an_edit_of_the_sheet_reaches_each_variant) {
  const Draft listed = soldiers("Stand | Go | speed > 0 | | March\nMarch", "agent | chart\nann | archer\nbo | knight");
  const auto build = [](Builder<Unit> builder, const char* name) {
    return builder.bind("speed", &Unit::hp).named(name).build().value();
  };
  world.load(listed, {role(build(archer(listed), "archer")), role(build(knight(listed), "knight"))}).value();
  world.reload(soldiers("Stand | Go | speed > 0 | | Run\nRun", "agent | chart\nann | archer\nbo | knight")).value();
  world.step();
  world.send("all", "Go");
  world.step();
  EXPECT_EQ(units[1].kind + units[2].kind, "archerknight");
  EXPECT_EQ(std::string{world.current({1})} + std::string{world.current({2})}, "RunRun");
}

Draft two_sheets(const std::string& state) {
  return read({{"cat.csv", "state | to\nNap"},
               {"soldier.csv", "state | on | if | to\n" + state + " | tick | speed > 99 | " + state}})
      .value();
}

TEST_F(Variants, a_chart_with_no_agent_yet_gets_every_edit) {
  for (const bool is_added : {false, true}) {
    World empty;
    const Draft first = two_sheets("Old");
    const Chart<Unit> chart = Builder<Unit>{first, "soldier"}.bind("speed", &Unit::hp).build().value();
    is_added ? empty.add_chart(chart) : static_cast<void>(empty.spawn(Builder<>{first, "cat"}.build().value()));
    EXPECT_EQ(refusal(empty.reload(first)), "");
    EXPECT_EQ(refusal(empty.reload(two_sheets("Middle"))), "");
    EXPECT_EQ(refusal(empty.reload(two_sheets("New"))), "");
    EXPECT_EQ(empty.current(empty.attach(chart, units[1])), "New");
    EXPECT_EQ(empty.current(empty.attach(chart, units[2], {}, {.entry = "New"})), "New");
  }
}

TEST_F(Variants, a_chart_from_a_later_draft_keeps_its_rows) {
  world.spawn(Builder<>{two_sheets("Old"), "cat"}.build().value());
  world.reload(two_sheets("Middle")).value();
  const Chart<Unit> chart = Builder<Unit>{two_sheets("New"), "soldier"}.bind("speed", &Unit::hp).build().value();
  EXPECT_EQ(world.current(world.attach(chart, units[1])), "New");
}

TEST_F(Variants, an_edit_is_checked_against_a_chart_that_was_added) {
  world.add_chart(archer(draft).build().value());
  EXPECT_THAT(refusal(world.reload(soldiers("Stand | Go | hq > 0 | | Stand"))), HasSubstr("unknown name 'hq'"));
}

TEST_F(Variants, a_reload_spawns_new_rows_only_if_asked) {
  const auto listing = [](const std::string& rows) {
    return soldiers("Stand", "agent | chart | count | hp\nann | soldier\n" + rows);
  };
  const Draft first = listing("");
  const Chart<Unit> chart = archer(first).build().value();
  world.load(first, {role(chart)}).value();
  EXPECT_THAT(refusal(world.reload(listing("mob | soldier | 2"), {.spawn_new_rows = true})),
              HasSubstr("needs an owner"));
  const Changes changes =
      world.reload(listing("mob | soldier | 2 | index * 7"), {.spawn_new_rows = true, .roles = {role(chart)}}).value();
  EXPECT_THAT(changes.lines, ElementsAre("spawned 2 agents of 'mob'"));
  EXPECT_EQ(units[world.find("mob#2").number].hp, 14);
  world.reload(listing("mob | soldier | 2\ncy | soldier")).value();
  EXPECT_EQ(world.agents().size(), 3U);
}

}  // namespace

}  // namespace stance::test
