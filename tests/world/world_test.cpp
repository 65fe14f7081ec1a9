// The agents table, the order of a tick, inputs and mail.
#include <gmock/gmock.h>

#include "support/play.hpp"

namespace stance::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// The rules, for `ann` and the group `mob` of two.
std::string trio(std::string_view rules) {
  return std::string{rules} + "\n\nagent | chart | count\nann | hero |\nmob | hero | 2";
}

TEST(AgentsTable, without_an_agents_table_each_chart_has_one_agent_in_name_order) {
  const Play play{{{"zed.csv", "state|on\nZ"}, {"old guard.csv", "state|on\nG"}}};
  EXPECT_EQ(play.start(), "old guard:+G zed:+Z");
}

TEST(AgentsTable, a_sheet_without_rules_declares_in_every_chart) {
  Play play{{{"a.csv", "state|on\nA\n\nvariable|start\nown|hp + 1"},
             {"b.csv", "state|on\nB"},
             {"tuning.csv", "constant|value\nFULL|9\n\nvariable|start\nhp|FULL"}}};
  play.input({.agent = "b", .action = "hp -= 5"});
  EXPECT_EQ(play.value("own", "a"), "10");
  EXPECT_EQ(play.value("hp", "a"), "9");
  EXPECT_EQ(play.value("hp", "b"), "4");
}

TEST(AgentsTable, each_agent_settles_before_the_next_is_spawned) {
  EXPECT_EQ(Play{trio("A | | true | | B\nB")}.start(),
            "ann:+A ann:-A ann:+B mob#1:+A mob#1:-A mob#1:+B mob#2:+A mob#2:-A mob#2:+B");
}

TEST(AgentsTable, a_refused_world_runs_nothing) {
  World world;
  int records = 0;
  world.observe([&](const Record&) { ++records; });
  EXPECT_FALSE(world.load(read({{"a.csv", "state|on\nFine"}, {"b.csv", "state|on|to\nA|tick|Nowhere"}}).value()));
  world.step();
  EXPECT_EQ(records, 0);
  EXPECT_THAT(world.agents(), testing::IsEmpty());
}

TEST(Tick, runs_inputs_then_agents_then_mail) {
  Play play{trio(R"(
    A | tick | | say "tick"
      | Poke | | say "poked"

    at | agent | event | do
    1  | ann   | Poke  | say "input")")};
  EXPECT_EQ(play.step(), "@1 ann:input ann:tick mob#1:tick mob#2:tick ann:poked");
}

TEST(Inputs, run_at_their_tick_or_time_in_table_order_for_their_agents) {
  Play play{trio(R"(
    A

    at    | agent | do
    0.25s | mob   | say "late"
    1     |       | say "all"
    3     | ann   | say "last")")};
  EXPECT_EQ(play.step(5), "@1 ann:all mob#1:all mob#2:all @3 mob#1:late mob#2:late ann:last");
}

TEST(Inputs, the_value_is_worked_out_after_the_action_has_settled) {
  Play play{R"(
    A |     | n == 1 | n = 5 | B
    B | Hit |        | say "{value}"

    variable | start
    n        | 0

    at | event | value | do
    1  | Hit   | n * 2 | n = 1)"};
  EXPECT_EQ(play.step(), "@1 -A +B 10");
}

TEST(Mail, a_delay_is_rounded_up_to_a_tick) {
  Play play{"A | enter | | send Late after 0.21s; send Exact after 0.2s; send Soon after 1ms; send Now after 0s"};
  EXPECT_EQ(play.start(), "+A <Now");
  EXPECT_EQ(play.step(5), "@1 <Soon @2 <Exact @3 <Late");
}

TEST(Mail, clauses_stand_in_any_order) {
  Play play{trio(R"(A | Help | | say "{sender},{value}")")};
  play.input({.agent = "mob#2", .action = "send Help with 4 after 2 ticks to ann"});
  EXPECT_EQ(play.step(3), "@2 ann:<Help ann:mob#2,4");
}

TEST(Mail, a_broadcast_reaches_everyone_but_the_sender_in_the_order_of_spawning) {
  Play play{trio("A")};
  EXPECT_EQ(play.input({.agent = "mob#1", .action = "send Hi to all"}), "ann:<Hi mob#2:<Hi");
  EXPECT_EQ(play.input({.agent = "mob#1", .action = "send Hi to mob"}), "mob#2:<Hi");
}

TEST(Mail, a_reply_forms_a_further_round_of_the_same_tick) {
  Play play{trio("A | Ask | | send Reply to sender")};
  EXPECT_EQ(play.input({.agent = "ann", .action = "send Ask to mob"}), "mob#1:<Ask mob#2:<Ask ann:<Reply ann:<Reply");
}

TEST(Mail, what_is_left_after_64_rounds_waits_with_a_warning) {
  Play play{R"(
    A | after 1 tick |         | send Echo
      | Echo         | n < 100 | n += 1; send Echo

    variable | start
    n        | 0)"};
  play.step();
  EXPECT_EQ(play.value("n"), "64");
  ASSERT_EQ(play.reports().size(), 1U);
  EXPECT_EQ(play.reports()[0].severity, Severity::warning);
  play.step();
  EXPECT_EQ(play.value("n"), "100");
}

TEST(Mail, cancel_withdraws_only_the_senders_letters_with_exactly_those_events) {
  Play play{trio("A")};
  play.input({.agent = "mob#1", .action = "send Hit to ann after 1 tick"});
  play.input({.agent = "ann", .action = "send Hit to mob after 1 tick; send Hit after 1 tick"});
  play.input({.agent = "ann", .action = "send Hit.fire after 1 tick; send Hit+Burn after 1 tick"});
  play.input({.agent = "ann", .action = "cancel Hit; send Hit after 2 ticks"});
  EXPECT_EQ(play.world().mail().pending, 4U);
  EXPECT_EQ(play.step(3), "@1 ann:<Hit ann:<Hit.fire ann:<Hit+Burn @2 ann:<Hit");
}

TEST(Mail, cancel_takes_a_set_in_any_order) {
  Play play{"A | enter | | send Hit+Burn after 1 tick; send Hit after 1 tick; cancel Burn+Hit"};
  EXPECT_EQ(play.step(), "@1 <Hit");
}

TEST(Mail, cancel_spares_letters_to_others_in_a_round_under_way) {
  Play play{trio("A | Stop | | cancel Hit")};
  EXPECT_EQ(play.input({.agent = "ann", .action = "send Stop; send Hit; send Hit to mob"}),
            "ann:<Stop mob#1:<Hit mob#2:<Hit");
}

TEST(Mail, letters_to_nobody_or_to_a_finished_agent_are_counted) {
  Play play{trio("A | Die | | | End\nEnd | | | | | final")};
  play.input({.agent = "mob#1", .action = "send Hi to none; send Die to ann; send Hi to ann"});
  const MailCounts mail = play.world().mail();
  EXPECT_EQ(mail.delivered, 1U);
  EXPECT_EQ(mail.undeliverable, 2U);
  EXPECT_EQ(mail.pending, 0U);
}

TEST(Mail, a_storm_halts_the_world_and_names_the_event_and_its_sender) {
  Play play{trio("A | tick | | send Gossip to all\n| Gossip | | send Gossip to all"), {.max_letters = 1000}};
  play.step();
  EXPECT_TRUE(play.world().halted());
  ASSERT_EQ(play.reports().size(), 1U);
  EXPECT_THAT(play.reports()[0].message,
              AllOf(HasSubstr("Gossip"), testing::AnyOf(HasSubstr("ann"), HasSubstr("mob#"))));
  EXPECT_EQ(play.step(3), "");
}

TEST(Observers, run_in_order_and_may_forget_themselves) {
  Play play{R"(A | tick | | say "x")"};
  World& world = play.world();
  std::string calls;
  ObserverId first{};
  first = world.observe([&](const Record&) {
    world.forget(first);
    calls += "1";
  });
  world.observe([&](const Record&) { calls += "2"; });
  play.step(2);
  EXPECT_EQ(calls, "122");
}

}  // namespace
}  // namespace stance::test
