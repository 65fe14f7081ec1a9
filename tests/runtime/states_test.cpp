// Nested, parallel and final states, and how their names are found.
#include <gmock/gmock.h>

#include "support/play.hpp"

namespace stance::test {
namespace {

TEST(States, the_global_state_is_entered_first_and_is_not_traced) {
  EXPECT_EQ(Play{"A/B/C\n* | enter | | say \"global\""}.start(), "global +A +A/B +A/B/C");
}

TEST(States, a_parent_starts_in_its_initial_child_or_else_its_first) {
  EXPECT_EQ(Play{"A\nB | | | | | initial\nB/X\nB/Y"}.start(), "+B +B/X");
}

TEST(States, chart_order_follows_the_state_column_and_not_targets) {
  EXPECT_EQ(Play{"P | Go | | | Z | parallel\nP/Y\nQ\nP/Z\nP/Y/Inner"}.start(), "+P +P/Y +P/Y/Inner +P/Z");
}

TEST(States, names_and_keywords_ignore_case_and_print_as_first_declared) {
  Play play{R"(
    Idle     | TICK  | NOT In(deep sleep) | SAY "z" | DEEP SLEEP
    Deep Sleep
    deep sleep | Entry |                  | Raise wake
             | WAKE  |                    |         | Back)"};
  EXPECT_EQ(play.step(), "@1 -Idle z +Deep Sleep -Deep Sleep +Idle");
}

TEST(States, names_may_be_of_any_script) {
  Play play{R"(
    待机 | 受击 | | 生命 -= 1 | Упал!
    Упал!

    variable | start
    生命     | 3)"};
  EXPECT_EQ(play.send("受击"), "-待机 +Упал!");
  EXPECT_EQ(play.value("生命"), "2");
}

TEST(States, a_name_is_looked_for_from_the_row_outwards_and_then_anywhere) {
  Play play{R"(
    A/Start | Near  | | | X
    A/X     | Far   | | | Deep
    X       | Part  | | | C/Deep
    B/C/Deep | Near | | | X)"};
  EXPECT_EQ(play.send("Near"), "-A/Start +A/X");
  EXPECT_EQ(play.send("Far"), "-A/X -A +B +B/C +B/C/Deep");
  EXPECT_EQ(play.send("Near"), "-B/C/Deep -B/C -B +X");
  EXPECT_EQ(play.send("Part"), "-X +B +B/C +B/C/Deep");
}

TEST(States, a_numbered_target_declares_a_top_level_state) {
  EXPECT_EQ(Play{"1/2 | 0 | | | 7"}.send("0"), "-1/2 -1 +7");
}

TEST(States, a_state_is_active_during_its_own_enter_and_exit_rows) {
  Play play{R"(
    A | exit  | | say "exit:{in(A)}"
      | Go    | | say "do:{in(A)},{in(B)}" | B
    B | enter | | say "enter:{in(B)}")"};
  EXPECT_EQ(play.send("Go"), "-A exit:true do:false,false +B enter:true");
}

TEST(States, a_final_state_raises_done_for_its_parent_alone) {
  Play play{R"(
    Out         | done | | say "outer"
    Out/Job     | done | | say "inner"
    Out/Job/Run | Stop | | | End
    Out/Job/End |      | | |     | final)"};
  EXPECT_EQ(play.send("Stop"), "-Out/Job/Run +Out/Job/End inner");
  EXPECT_EQ(play.status(), Status::running);
}

TEST(States, a_parallel_state_is_done_when_all_its_children_are) {
  Play play{R"(
    P         | done | | say "outer" |     | parallel
    P/Q       | done | | say "inner" |     | parallel
    P/Q/A/Run | a    | |             | End
    P/Q/A/End |      | |             |     | final
    P/B/Run   | b    | |             | End
    P/B/End   |      | |             |     | final)"};
  EXPECT_EQ(play.send("b"), "-P/B/Run +P/B/End");
  EXPECT_EQ(play.send("a"), "-P/Q/A/Run +P/Q/A/End inner outer");
}

TEST(States, done_is_not_due_once_the_state_is_no_longer_complete) {
  Play play{R"(
    Job     | done | | say "done"
    Job/Run | Stop | | raise Undo | End
    Job/End | Undo | |            | Run | final)"};
  EXPECT_EQ(play.send("Stop"), "-Job/Run +Job/End -Job/End +Job/Run");
}

TEST(States, a_top_level_final_state_finishes_the_agent) {
  Play play{R"(
    *   | tick  | | say "tick"
        | Late  | | say "late"
    A   | Die   | |                        | End
    End | enter | | say "bye"; raise Late  |     | final)"};
  EXPECT_EQ(play.send("Die"), "-A +End bye");
  EXPECT_EQ(play.step(3), "");
  EXPECT_EQ(play.send("Late"), "");
  EXPECT_EQ(play.status(), Status::finished);
  EXPECT_EQ(play.states(), "End");
}

TEST(Rows, rows_without_a_target_run_until_one_is_chosen) {
  Play play{R"(
    A | Go |       | say "first"
      | Go | false | say "never"  | B
      | Go |       | say "chosen" | stay
      | Go |       | say "below"
    B)"};
  EXPECT_EQ(play.send("Go"), "first chosen");
}

TEST(Rows, a_tick_goes_outside_in) {
  Play play{R"(
    P     | tick   | | say "P" | | parallel
    P/A/X | update | | say "X"
    P/B   | tick   | | say "B"
    P/A   | tick   | | say "A"
    *     | tick   | | say "global")"};
  EXPECT_EQ(play.step(), "@1 global P A X B");
}

TEST(Rows, the_agent_settles_between_the_global_tick_and_the_states) {
  Play play{R"(
    * | tick | | raise Go
    A | tick | | say "A"
      | Go   | |         | B
    B | tick | | say "B")"};
  EXPECT_EQ(play.step(), "@1 -A +B B");
}

TEST(Rows, a_state_exited_or_entered_during_the_states_tick_does_not_tick) {
  Play play{R"(
    A   | tick | |         | B
    A/X | tick | | say "X"
    B   | tick | | say "B")"};
  EXPECT_EQ(play.step(2), "@1 -A/X -A +B @2 B");
}

TEST(Rows, an_event_goes_inside_out_until_a_row_is_chosen) {
  Play play{R"(
    *   | Ask, Halt | | say "global"
    A   | Ask       | | say "A"
        | Halt      | | say "A" | stay
    A/X | Ask, Halt | | say "X")"};
  EXPECT_EQ(play.send("Ask"), "X A global");
  EXPECT_EQ(play.send("Halt"), "X A");
  EXPECT_EQ(play.send("Unheard"), "");
}

TEST(Rows, a_shared_parent_is_offered_an_event_once) {
  Play play{R"(
    P   | Ask | | say "P" | | parallel
    P/A | Ask | | say "A"
    P/B | Ask | | say "B")"};
  EXPECT_EQ(play.send("Ask"), "A P B");
}

TEST(Rows, the_winners_are_taken_together) {
  Play play{R"(
    P     |    | |         |   | parallel
    P/A/1 | Go | | say "a" | 2
    P/A/2
    P/B/1 | Go | | say "b" | 2
    P/B/2)"};
  EXPECT_EQ(play.send("Go"), "-P/B/1 -P/A/1 a b +P/A/2 +P/B/2");
}

constexpr std::string_view rivals = R"(
    P     | Outer       | | say "outer"  | X | parallel
    P/A   | Both        | | say "first"  | X
    P/B   | Both, Outer | | say "second" | Y
    X
    Y)";

TEST(Rows, of_two_rows_that_exit_one_state_the_earlier_wins) {
  EXPECT_EQ(Play{rivals}.send("Both"), "-P/B -P/A -P first +X");
}

TEST(Rows, a_later_row_wins_if_its_state_is_inside_the_earlier_ones) {
  EXPECT_EQ(Play{rivals}.send("Outer"), "-P/B -P/A -P second +Y");
}

TEST(Rows, always_rows_come_before_raised_events_and_those_come_oldest_first) {
  Play play{R"(
    A | Go       |      | raise One; raise Two | B
    B |          | true |                      | C
      | One      |      | say "early"
    C | One      |      | say "one"; raise Three
      | Two      |      | say "two"
      | Three    |      | say "three")"};
  EXPECT_EQ(play.send("Go"), "-A +B -B +C one two three");
}

TEST(Rows, a_long_chain_settles_but_an_endless_one_is_stopped) {
  Play play{R"(
    A | Count | value > 0 | raise Count with value - 1)"};
  play.send("Count", "990");
  EXPECT_EQ(play.status(), Status::running);
  play.send("Count", "1010");
  EXPECT_EQ(play.status(), Status::stopped);
  ASSERT_EQ(play.reports().size(), 1U);
  EXPECT_THAT(play.reports()[0].message, testing::HasSubstr("Count"));
}

}  // namespace
}  // namespace stance::test
