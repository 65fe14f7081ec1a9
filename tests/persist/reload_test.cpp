// What an edit does to running agents, live or by way of a save.
#include "persist/support.hpp"

namespace stance::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

// The parameter says whether the edit is made between saving and restoring.
class Edit : public testing::TestWithParam<bool> {
 protected:
  Play& start(const BarSheets& sheets) { return play.emplace(sheets); }
  Play& start(std::string_view rows) { return start(hero(rows)); }

  // Returns the trace.
  std::string edit(const BarSheets& sheets) {
    World& world = play->world();
    const Draft draft = read(sheets).value();
    changes = (GetParam() ? world.restore(world.save().value(), draft) : world.reload(draft)).value();
    return play->input({});
  }
  std::string edit(std::string_view rows) { return edit(hero(rows)); }

  std::optional<Play> play;
  Changes changes;
};

TEST_P(Edit, AWaitGoesOnWhereItWasAndNoHookRuns) {
  constexpr std::string_view rows = "A|enter||say \"in\"\nA|exit||say \"out\"\nA|after 10 ticks|||B\nB";
  start(rows).step(4);
  EXPECT_EQ(edit(rows), "");
  EXPECT_EQ(play->step(9), "@10 -A out +B");
}

TEST_P(Edit, StatesMatchByPathWhateverTheirOrder) {
  start("A|Go|||C\nB\nC|Home|||back").send("Go");
  EXPECT_EQ(edit("New\nc|Home|||back\nA"), "");
  EXPECT_THAT(changes.lines, testing::IsSupersetOf({"hero: added the state 'New'", "hero: removed the state 'B'"}));
  EXPECT_EQ(play->send("Home"), "-c +A");
}

TEST_P(Edit, AnAgentWhoseStateIsGoneEntersTheDefaultOfItsNearestSurvivingAncestor) {
  start("Idle|Go|||Deep\nAir|enter||say \"air\"\nAir/Up\nAir/Down/Deep|exit||say \"never\"").send("Go");
  EXPECT_EQ(edit("Idle\nAir|enter||say \"air\"\nAir/Up/High|enter||say \"high\""), "+Air/Up +Air/Up/High high");
  EXPECT_EQ(changes.moved_agents, 1U);
  EXPECT_THAT(changes.lines, Contains("hero: 1 agent entered a default state"));
}

TEST_P(Edit, KindsMayChange) {
  start("P\nP/A\nP/B");
  EXPECT_EQ(edit("P|||||parallel\nP/New\nP/A/Inner\nP/B"), "+P/New +P/A/Inner +P/B");
  EXPECT_EQ(edit("P\nP/B\nP/A/Inner"), "");
  EXPECT_EQ(play->states(), "P/A/Inner");
  edit("P|||||final");
  EXPECT_EQ(play->status(), Status::finished);
  edit("P|tick||say \"alive\"");
  EXPECT_EQ(play->step(), "@1 alive");
}

TEST_P(Edit, VariablesMatchByNameAndTypeAndNewOnesStartAsDeclared) {
  start("A\n\nvariable|type|start\ngold|int|1\nspeed|int|2\nmood|calm, angry|calm\ntool|axe, saw|axe\ngone|int|4");
  play->input({.action = "gold = 7; speed = 8; mood = angry; tool = saw"});
  edit(
      "A\n\nvariable|type|start\nspeed|float|0.5\nmood|angry, sad, calm|sad\ngold|int|1\ntool|pick, "
      "axe|axe\nrich|int|gold * 2");
  EXPECT_EQ(
      play->value("gold") + play->value("speed") + play->value("mood") + play->value("tool") + play->value("rich"),
      "70.5angryaxe14");
  EXPECT_THAT(changes.lines,
              testing::IsSupersetOf({"hero: added the variable 'rich'", "hero: removed the variable 'gone'"}));
}

TEST_P(Edit, ANewVariableTakesItsStartFromTheAgentsTable) {
  const BarSheet mob{"mob.csv", "state|to\nA"};
  start({mob, {"world.csv", "agent|chart|count\nrat|mob|3"}});
  edit({{"mob.csv", mob.text + "\n\nvariable|start\nrank|0"},
        {"world.csv", "agent|chart|count|rank\nrat|mob|3|index * 10"}});
  EXPECT_EQ(play->value("rank", "rat#3"), "30");
}

TEST_P(Edit, ConstantsApplyAtOnceButRunningTimersAndMailKeepTheirTime) {
  const std::string rows =
      "A|enter||send Ring after WAIT\nA|Ring||say \"{WAIT}\"\nA|after WAIT|||A\n\nconstant|value\nWAIT|";
  start(rows + "0.5s").step(2);
  edit(rows + "0.2s");
  EXPECT_EQ(play->step(5), "@5 -A +A <Ring 0.2 @7 -A +A <Ring 0.2");
  if (!GetParam()) {
    EXPECT_THAT(changes.lines, ElementsAre("hero: changed 'WAIT' from 0.5 to 0.2"));
  }
}

TEST_P(Edit, ATimerIsKnownByItsRowAndANewOneStartsNow) {
  start("A|after 5 ticks||say \"five\"\nA|after 1 ticks||say \"spent\"\nA|after 7 ticks||say \"seven\"").step(3);
  edit(
      "A|after 1 ticks||say \"spent\"\nA|after 3 ticks||say \"new\"\nA|after 9s||say \"five\"\nA|after 7 ticks||say "
      "\"7\"");
  EXPECT_EQ(play->step(9), "@5 five @6 new @7 7");
}

TEST_P(Edit, AStateThatKeptNoTimeGainsTimers) {
  start("A").step(20);
  edit("A|every 2 ticks||say \"e\"\nA|for 3 ticks|true|say \"f\"\n*|after 1 ticks||say \"g\"");
  EXPECT_EQ(play->step(4), "@21 g @22 e @23 f @24 e");
}

TEST_P(Edit, HistorySurvivesANewRegion) {
  const std::string top = "Job/Rest|Go|||B\nJob|Out|||Away\nAway|In|||resume Job\nJob/P|||||parallel\n";
  start(top + "Job/P/R/A\nJob/P/R/B").send("Go");
  play->send("Out");
  edit(top + "Job/P/First\nJob/P/R/A\nJob/P/R/B");
  play->send("In");
  EXPECT_EQ(play->states(), "Job/P/First Job/P/R/B");
}

TEST_P(Edit, TheNewInputsCarryOnAndPastOnesDoNotRepeat) {
  const std::string rows = "A|Hi||say \"{value}\"\n\nat|event|value\n1|Hi|1\n2|Hi|2\n";
  start(rows + "4|Hi|4").step(2);
  edit(rows + "3|Hi|3");
  EXPECT_EQ(play->step(3), "@3 3");
}

TEST_P(Edit, MailInFlightKeepsTheTypeThatItWasSentWith) {
  const std::string rows = "A|enter||send Hit after 1 ticks with 3\nA|Hit||say \"{value}\"\n\nevent|type\nHit|";
  start(rows + "int");
  edit(rows + "float");
  EXPECT_EQ(play->step(), "@1 <Hit 0");
}

TEST_P(Edit, ANewAgentIsMentionedButNotSpawned) {
  const BarSheet mob{"mob.csv", "state|to\nA\n\nagent|chart\nann|mob"};
  start({mob});
  edit({{mob.file, mob.text + "\nbob|mob\n\nat|agent|event\n1|bob|Hi"}});
  EXPECT_THAT(changes.lines, Contains(HasSubstr("the list of agents has changed")));
  EXPECT_EQ(play->step(), "");
  EXPECT_EQ(play->world().agents().size(), 1U);
}

INSTANTIATE_TEST_SUITE_P(LiveAndSaved, Edit, testing::Bool());

TEST(Reload, ABrokenEditNamesItsCellAndChangesNothing) {
  Play play{"A|after 2 ticks|||B\nB"};
  const std::uint64_t before = play.world().hash();
  const Result<Changes> result = play.world().reload(read(hero("A|after 2 ticks|||Nowhere")).value());
  EXPECT_THAT(to_string(result.diagnostics()), HasSubstr("hero.csv:E2: error"));
  EXPECT_EQ(play.world().hash(), before);
  EXPECT_EQ(play.step(2), "@2 -A +B");
}

TEST(Reload, RevivesAnAgentThatNeverSettledWhichASaveDoesNot) {
  Play play{"A||||B\nB||||A"};
  play.world().restore(play.world().save().value()).value();
  EXPECT_EQ(play.status(), Status::stopped);
  play.world().reload(read(hero("A|tick||say \"ok\"\nB|tick||say \"ok\"")).value()).value();
  play.input({});
  EXPECT_EQ(play.step(), "@1 ok");
}

TEST(Reload, LeavesANamesakeFromAnotherDraftAlone) {
  const auto level = [](const std::string& name, const std::string& word) {
    return read({{"guard.csv", "state|on|do\nA|tick|say \"" + word + "\"\n\nagent|chart\n" + name + "|guard"},
                 {name + "_door.csv", "state|to\nShut"}})
        .value();
  };
  Play play{"A"};
  play.world().load(level("ann", "one")).value();
  play.world().load(level("bob", "two")).value();
  play.world().reload(level("ann", "new")).value();
  play.world().restore(play.world().save().value()).value();
  play.input({});
  EXPECT_EQ(play.step(), "@1 ann:new bob:two");
}

}  // namespace
}  // namespace stance::test
