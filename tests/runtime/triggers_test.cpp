// When a row is due: events, sets of events and timers.
#include <gmock/gmock.h>

#include "support/play.hpp"

namespace stance::test {
namespace {

TEST(Events, a_row_hears_the_events_under_its_own) {
  Play play{R"(
    A | Hit      | | say "hit"
      | Hit.fire | | say "fire")"};
  EXPECT_EQ(play.send("Hit"), "hit");
  EXPECT_EQ(play.send("Hit.fire.blue"), "hit fire");
  EXPECT_EQ(play.send("Hitch"), "");
}

TEST(Events, a_set_needs_all_its_events_in_one_message) {
  Play play{R"(A | Down+Attack | | say "sweep")"};
  EXPECT_EQ(play.send("Down"), "");
  EXPECT_EQ(play.send("Attack"), "");
  EXPECT_EQ(play.send("Attack+Left+Down"), "sweep");
  EXPECT_EQ(play.input({.action = "raise Down+Attack"}), "sweep");
}

TEST(Events, a_list_is_due_once_for_any_of_its_members) {
  Play play{R"(A | Hit, Burn+Wet | | say "ouch")"};
  EXPECT_EQ(play.send("Hit"), "ouch");
  EXPECT_EQ(play.send("Burn"), "");
  EXPECT_EQ(play.send("Hit+Burn+Wet"), "ouch");
}

TEST(Events, any_hears_every_event_and_done_but_no_tick) {
  Play play{R"(
    *       | any  | | say "any"
    Job/Run | Stop | | | End
    Job/End |      | | |     | final)"};
  EXPECT_EQ(play.step(), "");
  EXPECT_EQ(play.send("Whatever"), "any");
  EXPECT_EQ(play.send("Stop"), "-Job/Run +Job/End any");
}

TEST(Events, a_condition_stands_for_its_set_or_else_for_a_guard) {
  Play play{{{"hero.csv", R"(
    condition | event1 | event2 | event3
    10        | 0      | -1     | 4
    11        | -1     |        | -1

    state | condition | to
    1     | 10        | 2
    2     | 11        | 3
    3     | 1 < 2     | 4)"}}};
  EXPECT_EQ(play.send("4"), "");
  EXPECT_EQ(play.send("4+0"), "-1 +2");
  EXPECT_EQ(play.send("9"), "-2 +3 -3 +4");
}

TEST(Events, a_sets_value_is_for_rows_of_its_first_events_type) {
  Play play{R"(
    A | Go   | | raise Hit+Heat with 3; send Hit+Heat with 4
      | Heat | | say "heat {value}"
      | Hit  | | say "hit {value}"

    event | type
    Go    | int
    Hit   | int
    Heat  | float)"};
  EXPECT_THAT(play.send("Go"), testing::AllOf(testing::HasSubstr("heat 0 hit 3"), testing::HasSubstr("heat 0 hit 4")));
}

TEST(Events, value_has_the_type_of_the_event_or_of_the_one_above_it) {
  Play play{R"(
    A | Heat | | say "{value}"
      | Flag | | say "{value}"
      | Meet | | say "{value}"
      | Hit  | | say "{value}"

    event | type
    Heat  | float
    Flag  | bool
    Meet  | agent
    Hit   |)"};
  EXPECT_EQ(play.send("Heat.dry", "1.5"), "1.5");
  EXPECT_EQ(play.send("Heat", "2"), "2");
  EXPECT_EQ(play.send("Flag", "true"), "true");
  EXPECT_EQ(play.send("Meet", "hero"), "hero");
  EXPECT_EQ(play.send("Meet"), "none");
  EXPECT_EQ(play.send("Heat+Flag+Hit", "2.5"), "2.5 false 0");
}

TEST(Events, sender_is_none_for_the_game_and_self_for_raise) {
  Play play{R"(A | Ask | | say "{sender}")"};
  EXPECT_EQ(play.send("Ask"), "none");
  EXPECT_EQ(play.input({.action = "raise Ask"}), "hero");
}

TEST(Timers, after_without_a_target_is_due_once_even_if_its_guard_fails) {
  Play play{R"(
    A | after 0.3s |                | say "once"
      | after 0.3s | elapsed > 0.45 | say "missed")"};
  EXPECT_EQ(play.step(10), "@3 once");
}

TEST(Timers, after_with_a_target_is_due_until_it_is_chosen) {
  EXPECT_EQ(Play{R"(A | after 0.2s | elapsed > 0.45 | say "now" | stay)"}.step(10), "@5 now");
}

TEST(Timers, a_second_is_exactly_sixty_ticks_at_rate_sixty) {
  Play play{R"(
    A | after 1s    | | say "second"
      | after 100ms | | say "tenth"
      | after 25ms  | | say "between")",
            {.rate = 60}};
  EXPECT_EQ(play.step(70), "@2 between @6 tenth @60 second");
}

TEST(Timers, a_length_within_a_hundredth_of_a_whole_tick_is_that_tick) {
  Play play{R"(
    A | after 2.009 ticks | | say "near"
      | after 2.02 ticks  | | say "past")"};
  EXPECT_EQ(play.step(4), "@2 near @3 past");
}

TEST(Timers, a_length_is_at_least_one_tick_and_a_huge_one_is_never_reached) {
  Play play{R"(
    A | after 0s                          | | say "zero"
      | after -5s                         | | say "negative"
      | after 1e30 * 1e30 - 1e30 * 1e30   | | say "nan"
      | after 1e30                        | | say "huge")"};
  EXPECT_EQ(play.start(), "+A");
  EXPECT_EQ(play.step(100), "@1 zero negative nan");
}

TEST(Timers, the_length_is_worked_out_once_after_the_enter_rows) {
  Play play{R"(
    A | after n ticks | | say "fired"
      | enter         | | n = 4
      | tick          | | n += 1

    variable | start
    n        | 1)"};
  EXPECT_EQ(play.step(10), "@4 fired");
}

TEST(Timers, for_waits_again_whenever_its_guard_fails) {
  Play play{R"(
    A | for 3 ticks | seen | say "spotted"

    variable | start
    seen     | true)"};
  EXPECT_EQ(play.step(2), "");
  play.input({.action = "seen = false"});
  play.step();
  play.input({.action = "seen = true"});
  EXPECT_EQ(play.step(7), "@6 spotted");
  play.input({.action = "seen = false"});
  play.step();
  play.input({.action = "seen = true"});
  EXPECT_EQ(play.step(7), "@14 spotted");
}

TEST(Timers, every_keeps_the_fraction_of_its_period) {
  EXPECT_EQ(Play{R"(A | every 0.25s | | say "x")"}.step(10), "@3 x @5 x @8 x @10 x");
}

TEST(Timers, every_is_due_once_a_tick_at_most) {
  EXPECT_EQ(Play{R"(A | every 1ms | | say "x")"}.step(3), "@1 x @2 x @3 x");
}

TEST(Timers, every_works_its_period_out_again_before_its_row_runs) {
  Play play{R"(
    A | every n ticks | | n += 1; say "x"

    variable | start
    n        | 1)"};
  EXPECT_EQ(play.step(10), "@1 x @2 x @4 x @7 x");
}

TEST(Timers, every_does_not_make_up_periods_missed_below_a_chosen_row) {
  Play play{R"(
    A | tick          | elapsed < 0.65 |         | stay
      | every 2 ticks |                | say "x")"};
  EXPECT_EQ(play.step(11), "@7 x @9 x @11 x");
}

TEST(Timers, a_parents_timer_runs_on_while_its_children_change) {
  Play play{R"(
    A   | after 3 ticks | | say "{elapsed}"
    A/X | after 2 ticks | | | Y
    A/Y | after 1 tick  | | say "{elapsed}")"};
  EXPECT_EQ(play.step(4), "@2 -A/X +A/Y @3 0.3 0.1");
}

}  // namespace
}  // namespace stance::test
