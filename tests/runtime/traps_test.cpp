// Faults that other state machines are known for, each shown to be absent.
#include <gmock/gmock.h>

#include "support/play.hpp"

namespace stance::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Traps, a_request_from_enter_waits_until_the_state_is_entered_every_time) {
  Play play{R"(
    Ground | Jump  | |            | Air
    Air    | enter | | raise Fall |
           | Fall  | |            | Ground)"};
  EXPECT_EQ(play.send("Jump"), "-Ground +Air -Air +Ground");
  EXPECT_EQ(play.send("Jump"), "-Ground +Air -Air +Ground");
}

TEST(Traps, a_request_from_exit_waits_for_the_change_under_way) {
  Play play{R"(
    * | Detour | |              | C
    A | Go     | |              | B
      | exit   | | raise Detour |
    B
    C)"};
  EXPECT_EQ(play.send("Go"), "-A +B -B +C");
}

TEST(Traps, an_event_raised_by_enter_is_handled_once_the_state_is_fully_entered) {
  Play play{R"(
    Stand     | Go    | |               | Jump
    Jump      | enter | | raise Land    |
              | enter | | say "second"  |
              | Land  | | say "handled" |
    Jump/Rise)"};
  EXPECT_EQ(play.send("Go"), "-Stand +Jump second +Jump/Rise handled");
}

TEST(Traps, mail_to_oneself_waits_its_turn) {
  Play play{R"(
    A | Go   | | send Ping; say "sent" | B
    B | Ping | | say "handled")"};
  EXPECT_EQ(play.send("Go"), "-A sent +B <Ping handled");
}

TEST(Traps, a_switch_before_the_first_tick_enters_the_new_state_once) {
  Play play{R"(
    A | Go | | | B
    B

    at | event
    0  | Go)"};
  EXPECT_EQ(play.start(), "+A -A +B");
  EXPECT_EQ(play.step(3), "");
}

TEST(Traps, an_unknown_target_is_an_error) {
  const auto errors = errors_in(hero("A | tick | | | Nowhere"));
  ASSERT_EQ(errors.size(), 1U);
  EXPECT_EQ(errors[0].cell, "E2");
  EXPECT_THAT(errors[0].message, HasSubstr("'Nowhere'"));
}

TEST(Traps, a_refused_input_changes_nothing_and_the_agent_keeps_running) {
  Play play{R"(
    A | tick | | say "{n}"

    variable | start
    n        | 1)"};
  EXPECT_FALSE(play.world().input({.action = "n = 2; say \"{in(Nowhere)}\""}));
  EXPECT_EQ(play.step(), "@1 1");
}

TEST(Traps, an_endless_handover_stops_one_agent_and_names_the_cycle) {
  Play play{R"(
    Idle  | tick | broken | | Tweedle
          | tick |        | say "alive"
    Tweedle |    | true   | | Twaddle
    Twaddle |    | true   | | Tweedle

    variable | start
    broken   | false

    agent | chart | broken
    bad   | hero  | true
    good  | hero  |)"};
  play.step();
  EXPECT_EQ(play.status("bad"), Status::stopped);
  EXPECT_THAT(play.states("bad"), testing::AnyOf("Tweedle", "Twaddle"));
  EXPECT_EQ(play.step(), "@2 good:alive");
  ASSERT_EQ(play.reports().size(), 1U);
  EXPECT_EQ(play.reports()[0].severity, Severity::error);
  EXPECT_THAT(play.reports()[0].message, AllOf(HasSubstr("bad"), HasSubstr("Tweedle"), HasSubstr("Twaddle")));
}

constexpr std::string_view fighter = R"(
    *    |       | hp <= 0      |                         | Dead
         | Hit   | not in(Dead) | hp = max(hp - value, 0) | Hurt
    Idle
    Hurt
    Dead | enter |              | deaths += 1

    variable | start
    hp       | 10
    deaths   | 0)";

TEST(Traps, a_global_row_that_keeps_holding_enters_its_target_once) {
  Play play{fighter};
  EXPECT_EQ(play.input({.action = "hp = 0"}), "-Idle +Dead");
  EXPECT_EQ(play.step(10), "");
}

TEST(Traps, hits_count_while_already_hurt) {
  Play play{fighter};
  play.send("Hit", "1");
  for (int i = 0; i < 3; ++i) EXPECT_EQ(play.send("Hit", "1"), "-Hurt +Hurt");
  EXPECT_EQ(play.value("hp"), "6");
}

TEST(Traps, death_happens_once_after_two_fatal_hits) {
  Play play{fighter};
  play.input({.action = "send Hit with 25; send Hit with 25"});
  play.step(5);
  EXPECT_EQ(play.states(), "Dead");
  EXPECT_EQ(play.value("hp"), "0");
  EXPECT_EQ(play.value("deaths"), "1");
}

TEST(Traps, back_unwinds_nested_interruptions) {
  Play play{R"(
    Work | Hit  | | | Hurt
    Hurt | Bash | | | Stun
         | Over | | | back
    Stun | Over | | | back)"};
  play.send("Hit");
  play.send("Bash");
  EXPECT_EQ(play.send("Over"), "-Stun +Hurt");
  EXPECT_EQ(play.send("Over"), "-Hurt +Work");
}

constexpr std::string_view waiting = R"(
    Wait | after 10 ticks | | say "fired" |
         | Again          | |             | Wait
         | Leave          | |             | Away
    Away)";

TEST(Traps, a_timer_dies_with_its_state) {
  Play play{waiting};
  play.step(5);
  play.send("Leave");
  EXPECT_EQ(play.step(30), "");
}

TEST(Traps, timer_restarts_on_reentry) {
  Play play{waiting};
  play.step(8);
  play.send("Again");
  EXPECT_EQ(play.step(30), "@18 fired");
}

TEST(Traps, equal_letters_all_arrive_in_the_order_sent) {
  Play play{R"(
    A | enter | | send Hit after 0.1s with 7; send Hit after 0.2s with 7; send Hit after 0.2s with 7
      | enter | | send Hit after 0.2s with 3
      | Hit   | | say "{value}")"};
  EXPECT_EQ(play.step(3), "@1 <Hit 7 @2 <Hit 7 <Hit 7 <Hit 3");
}

TEST(Traps, a_member_that_finishes_during_a_broadcast_costs_no_other_its_copy) {
  Play play{R"(
    Here | Alarm | n == 1 | | Gone
    Gone |       |        | |      | final

    variable | start
    n        | index

    agent | chart | count
    boss  | hero  |
    mob   | hero  | 3)"};
  EXPECT_EQ(play.input({.agent = "boss", .action = "send Alarm to mob"}),
            "mob#1:<Alarm mob#1:-Here mob#1:+Gone mob#2:<Alarm mob#3:<Alarm");
}

TEST(Traps, enter_can_use_the_value_of_the_event_that_led_there) {
  Play play{R"(
    Idle | Hit   | | damage = value | Hurt
    Hurt | enter | | say "{damage}"

    variable | type
    damage   | int)"};
  EXPECT_EQ(play.send("Hit", "12"), "-Idle +Hurt 12");
}

constexpr std::string_view two_regions = R"(
    Off            | Sprint | | | Fast
    On             |        | | |             | parallel
    On/Legs/Go     | Trip   | | | Down
    On/Legs/Go/Slow
    On/Legs/Go/Fast
    On/Legs/Down   | Rise   | | | resume Go
    On/Arms/Rest   | Aim    | | | Aim
    On/Arms/Aim)";

TEST(Traps, entering_one_branch_starts_the_other_regions_in_their_defaults) {
  Play play{two_regions};
  EXPECT_EQ(play.send("Sprint"), "-Off +On +On/Legs +On/Legs/Go +On/Legs/Go/Fast +On/Arms +On/Arms/Rest");
}

TEST(Traps, resuming_one_region_leaves_the_others_untouched) {
  Play play{two_regions};
  for (const char* event : {"Sprint", "Trip", "Aim"}) play.send(event);
  EXPECT_EQ(play.send("Rise"), "-On/Legs/Down +On/Legs/Go +On/Legs/Go/Fast");
  EXPECT_EQ(play.states(), "On/Legs/Go/Fast On/Arms/Aim");
}

}  // namespace
}  // namespace stance::test
