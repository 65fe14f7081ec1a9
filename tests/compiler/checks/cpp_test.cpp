// Checking charts that hold C++, which may do anything that a context can.
#include "api/actor.hpp"
#include "compiler/checks/support.hpp"

namespace stance::test {
namespace {

Result<> built(const Builder<Actor>& builder) { return check(builder.build().value()); }

TEST(CheckCpp, a_hook_may_go_anywhere_if_it_can_run) {
  const Draft draft = sheet("A\nB | Go | | | back");
  EXPECT_EQ(cells_of(built(Builder<Actor>{draft}), ""), "A2 A3");
  EXPECT_EQ(cells_of(built(Builder<Actor>{draft}.state("A", {.update = goes("B")})), ""), "");
  EXPECT_EQ(cells_of(built(Builder<Actor>{draft}.state("B", {.update = goes("A")})), ""), "A2 A3");
}

TEST(CheckCpp, a_hook_is_a_way_out_of_its_own_state_only) {
  const Draft draft = sheet("A\nB");
  EXPECT_EQ(cells_of(built(Builder<Actor>{draft}.state("A", {.update = goes("B")})), "no way out"), "A3");
  EXPECT_EQ(cells_of(built(Builder<Actor>{draft}.global({.update = goes("B")})), ""), "");
}

TEST(CheckCpp, a_bound_call_may_move_the_agent_and_an_unbound_one_does_not) {
  const Draft draft = sheet("A | | | decide() | A\nB | Go | | | A");
  EXPECT_EQ(cells_of(check(draft), ""), "A2 E2 A3");
  EXPECT_EQ(cells_of(built(Builder<Actor>{draft}.call("decide", [](Context<Actor>& c) { c.go("B"); })), ""), "");
}

TEST(CheckCpp, a_binding_moves_nothing_but_may_change_at_any_time) {
  const Draft draft = sheet("A | | hp > 0 | | stay\n| tick | hp > 1 | | A\n| tick | hp > 1 | | A\nB");
  EXPECT_EQ(cells_of(built(Builder<Actor>{draft}.bind("hp", &Actor::hp)), ""), "A2 A5");
  EXPECT_EQ(cells_of(built(Builder<Actor>{draft}.variable({.name = "hp"})), ""), "A2 C2 B4 A5");
}

TEST(CheckCpp, hooks_shadow_no_row_and_may_handle_any_mail) {
  const Draft draft = sheet("A | Go | | raise Odd | A");
  EXPECT_EQ(cells_of(built(Builder<Actor>{draft}), ""), "D2");
  const auto takes_all = [](Context<Actor>& /*c*/, const Message& /*message*/) { return true; };
  EXPECT_EQ(cells_of(built(Builder<Actor>{draft}.state("A", {.on_message = takes_all})), ""), "");
}

TEST(CheckCpp, the_game_may_use_a_variable_that_no_row_does) {
  const Draft draft = sheet("A\n\nvariable | start\nhp");
  EXPECT_EQ(cells_of(built(Builder<Actor>{draft}), ""), "A5");
  EXPECT_EQ(cells_of(built(Builder<Actor>{draft}.bind("hp", &Actor::hp)), ""), "");
  EXPECT_EQ(cells_of(built(Builder<Actor>{draft}.state("A", {.enter = says("hello")})), ""), "");
}

TEST(CheckCpp, a_rule_in_code_is_reported_at_its_line) {
  Builder<Actor> builder{"hero"};
  builder.rule({.state = "A", .on = "Go", .when = [](Actor& actor) { return actor.hp > 0; }, .to = "A"});
  builder.rule({.state = "A", .on = "Go", .to = "A"});
  const int line = __LINE__;
  builder.rule({.state = "A", .on = "Go", .to = "stay"});
  const Result<> result = built(builder);
  EXPECT_THAT(warnings_of(result), ElementsAre(HasSubstr(std::to_string(line + 1) + " this row never fires: line " +
                                                         std::to_string(line - 1))));
  EXPECT_THAT(result.diagnostics().at(0).file, HasSubstr("cpp_test.cpp"));
}

TEST(CheckCpp, mail_to_others_is_checked_only_in_a_world) {
  const Draft draft = sheet("A | Go | hp > 0 | send Help to all\n\nagent | chart\nbob | hero");
  const Chart<Actor> hero_chart = Builder<Actor>{draft}.bind("hp", &Actor::hp).build().value();
  const Chart<> helper = Builder<>{"helper"}.rule({.state = "A", .on = "Help", .to = "A"}).build().value();
  EXPECT_EQ(cells_of(check(hero_chart), ""), "");
  EXPECT_FALSE(check(draft));
  EXPECT_EQ(cells_of(check(draft, {hero_chart}), ""), "D2");
  EXPECT_EQ(cells_of(check(draft, {hero_chart, helper}), ""), "");
}

}  // namespace
}  // namespace stance::test
