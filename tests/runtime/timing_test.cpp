// `best`, `defer`, `freeze` and `timescale` in sheets.
#include <gmock/gmock.h>

#include "support/play.hpp"

namespace stance::test {
namespace {

TEST(BestTarget, takes_the_greatest_weight_and_the_first_of_equals) {
  Play play{"Idle | Go ||| best A: value, B: 2, C: 2\nA, B, C | Go ||| Idle"};
  EXPECT_EQ(play.send("Go", "1"), "-Idle +B");
  play.send("Go");
  EXPECT_EQ(play.send("Go", "2"), "-Idle +A");
}

TEST(BestTarget, a_row_with_no_weight_above_zero_is_passed_over) {
  Play play{"Idle | Go || say \"best\" | best A: 0, B: -1\n | Go ||| B\nA\nB"};
  EXPECT_EQ(play.send("Go"), "-Idle +B");
}

TEST(BestTarget, an_active_winner_stays_for_an_event_and_is_passed_over_otherwise) {
  Play play{"* | Go || say \"event\" | best A: 2, B: 1\n | tick || say \"tick\" | best A: 2, B: 1\nA\nB"};
  EXPECT_EQ(play.send("Go"), "event");
  EXPECT_EQ(play.step(), "");
}

constexpr std::string_view shop_rows = R"(
Busy | Order | | | defer
     | Ready | | | Idle
Idle | Order | | say "{value}" | Busy)";

TEST(DeferRow, makes_a_queue_that_is_served_oldest_first) {
  Play play{shop_rows};
  for (const char* order : {"1", "2"}) EXPECT_EQ(play.send("Order", order), "");
  play.step(50);
  EXPECT_EQ(play.send("Ready"), "-Busy +Idle -Idle 1 +Busy");
  EXPECT_EQ(play.send("Ready"), "-Busy +Idle -Idle 2 +Busy");
  EXPECT_EQ(play.send("Ready"), "-Busy +Idle");
}

TEST(DeferRow, a_message_lasts_exactly_its_time_on_the_agents_clock) {
  const auto state_after = [](int ticks, const char* action) {
    Play play{"Busy | Punch ||| defer 3 ticks\n | Ready ||| Idle\nIdle | Punch ||| Jab\nJab"};
    play.send("Punch");
    play.input({.action = action});
    play.step(ticks);
    play.send("Ready");
    return play.states();
  };
  EXPECT_EQ(state_after(3, "timescale = 1"), "Jab");
  EXPECT_EQ(state_after(4, "timescale = 1"), "Idle");
  EXPECT_EQ(state_after(6, "timescale = 0.5"), "Jab");
  EXPECT_EQ(state_after(7, "timescale = 0.5"), "Idle");
  EXPECT_EQ(state_after(8, "freeze 5 ticks"), "Jab");
  EXPECT_EQ(state_after(9, "freeze 5 ticks"), "Idle");
}

TEST(DeferRow, a_message_waits_through_states_that_do_not_want_it) {
  Play play{"A | Order ||| defer\n | Next ||| B\nB | Next ||| C\nC | Order || say \"served\""};
  play.send("Order");
  play.input({.action = "cancel Order"});
  EXPECT_EQ(play.send("Next"), "-A +B");
  EXPECT_EQ(play.send("Next"), "-B +C served");
  EXPECT_EQ(play.step(), "");
}

TEST(DeferRow, a_region_that_takes_the_message_wins) {
  Play play{"P ||||| parallel\nP/L | Go ||| defer\nP/R/A | Go ||| B\nP/R/B | Go ||| A"};
  EXPECT_EQ(play.send("Go"), "-P/R/A +P/R/B");
}

TEST(DeferRow, an_agent_that_would_keep_more_than_256_is_stopped) {
  Play play{shop_rows};
  for (int order = 0; order < 256; ++order) play.send("Order");
  EXPECT_EQ(play.status(), Status::running);
  play.send("Order");
  EXPECT_EQ(play.status(), Status::stopped);
  EXPECT_THAT(to_string(play.reports()), testing::HasSubstr("hero.csv:E2"));
  EXPECT_THAT(to_string(play.reports()), testing::HasSubstr("cannot keep 'Order': it keeps 256 messages"));
}

TEST(DeferRow, dropped_messages_do_not_count_towards_the_limit) {
  Play play{"A | Order ||| defer 1 tick"};
  for (int round = 0; round < 2; ++round) {
    for (int order = 0; order < 256; ++order) play.send("Order");
    play.step(2);
  }
  EXPECT_EQ(play.status(), Status::running);
}

TEST(FreezeAction, ticks_are_missed_but_mail_arrives_and_the_longer_wait_stands) {
  Play play{"A | enter || freeze 3 ticks; freeze 1 tick; send Ping after 2 ticks\n | after 1 tick ||| B\nB"};
  EXPECT_EQ(play.step(5), "@2 <Ping @4 -A +B");
}

TEST(TimeScale, changes_timers_and_dt_from_the_next_tick_but_not_mail) {
  Play play{
      "A | enter || timescale = 0.5; say \"{dt}\"; send Ping after 2 ticks\n"
      " | after 2 ticks || say \"{dt} {elapsed} {timescale}\""};
  EXPECT_EQ(play.start(), "+A 0.1");
  EXPECT_EQ(play.step(5), "@2 <Ping @4 0.05 0.2 0.5");
}

TEST(TimeScale, one_that_is_not_above_zero_stops_the_clock) {
  for (const std::string scale : {"0", "-1"}) {
    Play play{"A | enter || timescale = " + scale + "\n | Wake || timescale = 1\n | after 1 tick ||| B\nB"};
    EXPECT_EQ(play.step(5), "");
    play.send("Wake");
    EXPECT_EQ(play.step(), "@6 -A +B");
  }
}

}  // namespace
}  // namespace stance::test
