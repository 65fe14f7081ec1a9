// Faults that other state machines have, tried with states written in C++.
#include "api/actor.hpp"

namespace stance::test {
namespace {

using CodeTraps = OneActor;

TEST_F(CodeTraps, a_request_from_enter_is_taken_every_time) {
  start(Builder<Actor>{"a"}.state("Ground").state("Air", {.enter = goes("Ground")}));
  EXPECT_EQ(go("Air"), "-Ground +Air -Air +Ground");
  EXPECT_EQ(go("Air"), "-Ground +Air -Air +Ground");
}

TEST_F(CodeTraps, a_request_from_exit_waits_for_the_change_under_way) {
  start(Builder<Actor>{"a"}.state("A", {.exit = goes("C")}).state("B").state("C"));
  EXPECT_EQ(go("B"), "-A +B -B +C");
}

TEST_F(CodeTraps, an_event_raised_on_entry_is_handled_after_the_whole_entry) {
  start(Builder<Actor>{"a"}
            .state("Idle")
            .state("Jump", {.enter = [](Context<Actor>& c) { c.raise("Land"); }})
            .state("Jump/Rise", {.enter = says("rising")})
            .rule({.state = "Jump", .on = "Land", .to = "Idle"}));
  EXPECT_EQ(go("Jump"), "-Idle +Jump +Jump/Rise rising -Jump/Rise -Jump +Idle");
}

TEST_F(CodeTraps, what_a_call_or_an_observer_sends_waits_its_turn) {
  start(Builder<Actor>{sheet(R"(
A | Go | | poke(); say "after" | B
B | enter | | say "in" |
  | Poke | | say "poke" |
  | Seen | | say "seen" |)")}
            .call("poke", [](Actor& self) { EXPECT_FALSE(self.machine.send(self, "Poke")); }));
  machine.on_change([&](const Record&) {
    machine.send(actor, "Seen");
    log.add("told");
  });
  EXPECT_EQ(send("Go"), "-A after +B in told poke seen");
}

TEST_F(CodeTraps, a_switch_before_the_first_update_enters_once) {
  const Builder<Actor> builder = Builder<Actor>{"a"}.state("A").state("B").state("C");
  EXPECT_EQ(go("B"), "");
  EXPECT_EQ(start(builder), "+B");
  EXPECT_EQ(go("C"), "-B +C");
  EXPECT_EQ(tick(), "");
}

TEST_F(CodeTraps, an_unknown_name_is_reported_and_changes_nothing) {
  start(Builder<Actor>{"a"}
            .state("Idle", {.update = [](Context<Actor>& c) { c.say(c.go("Walkk") ? "went" : "stayed"); }})
            .state("Walk"));
  EXPECT_FALSE(machine.go(actor, "Wolk"));
  EXPECT_THAT(reports.take(), HasSubstr("'Wolk'; did you mean 'Walk'?"));
  EXPECT_EQ(tick(2), "stayed stayed");
  EXPECT_THAT(reports.take(), HasSubstr("'Walkk'"));
  EXPECT_EQ(machine.current(), "Idle");
}

TEST_F(CodeTraps, states_that_hand_over_for_ever_stop_with_the_cycle_named) {
  start(Builder<Actor>{"a"}.state("Ping", {.enter = goes("Pong")}).state("Pong", {.enter = goes("Ping")}));
  EXPECT_EQ(machine.status(), Status::stopped);
  EXPECT_THAT(reports.take(), testing::AllOf(HasSubstr("Ping"), HasSubstr("Pong")));
  EXPECT_EQ(tick(), "");
  EXPECT_FALSE(machine.go(actor, "Ping"));
}

TEST_F(CodeTraps, a_global_check_that_keeps_holding_enters_once) {
  const auto check = [](Context<Actor>& c) { return c.owner().hp <= 0 && c.go("Dead"); };
  const auto is_dead = [](const Actor& self) { return self.hp <= 0; };
  for (const Builder<Actor>& builder :
       {Builder<Actor>{"a"}.state("Alive").state("Dead").global({.update = check}),
        Builder<Actor>{"a"}.state("Alive").state("Dead").rule({.state = "*", .when = is_dead, .to = "Dead"})}) {
    actor.hp = 1;
    start(builder);
    actor.hp = 0;
    EXPECT_EQ(tick(10), "-Alive +Dead");
  }
}

TEST_F(CodeTraps, every_hit_counts_while_already_hurt) {
  start(Builder<Actor>{"a"}
            .state("Hurt", {.enter = [](Actor& self) { --self.hp; }})
            .global({.on_message = [](Context<Actor>& c, const Message& m) { return m.has("Hit") && c.go("Hurt"); }}));
  for (int hit = 0; hit < 3; ++hit) EXPECT_EQ(send("Hit"), "-Hurt +Hurt");
  EXPECT_EQ(actor.hp, 6);
}

TEST_F(CodeTraps, back_unwinds_nested_interruptions) {
  start(Builder<Actor>{"a"}.state("Work").state("Hurt").state("Stun", {.update = [](Context<Actor>& c) { c.back(); }}));
  go("Hurt");
  go("Stun");
  EXPECT_EQ(machine.previous(), "Hurt");
  EXPECT_EQ(tick(), "-Stun +Hurt");
  EXPECT_TRUE(machine.back(actor));
  EXPECT_EQ(machine.current(), "Work");
  EXPECT_FALSE(machine.back(actor));
}

Builder<Actor> waiting() {
  return Builder<Actor>{"a"}.state("Wait").state("Away").state("Done").rule(
      {.state = "Wait", .on = "after 10 ticks", .to = "Done"});
}

TEST_F(CodeTraps, a_timer_dies_with_its_state) {
  start(waiting());
  tick(5);
  go("Away");
  EXPECT_EQ(tick(20), "");
}

TEST_F(CodeTraps, a_timer_restarts_with_its_state) {
  start(waiting());
  tick(8);
  go("Wait");
  EXPECT_EQ(tick(9), "");
  EXPECT_EQ(tick(), "-Wait +Done");
}

TEST_F(CodeTraps, loading_runs_no_hook_and_keeps_the_time_left) {
  start(waiting());
  tick(4);
  const Machine<Actor> saved = machine;
  EXPECT_EQ(tick(6), "-Wait +Done");
  machine = saved;
  EXPECT_EQ(tick(5), "");
  EXPECT_EQ(tick(), "-Wait +Done");
}

TEST_F(CodeTraps, equal_letters_all_arrive_in_the_order_sent) {
  start(Builder<Actor>{sheet(R"(A | Hit | | say "{value}" |)")});
  send("Hit", {.after = 0.2, .with = 1});
  send("Hit", {.after = 0.1, .with = 1});
  send("Hit", {.after = 0.2, .with = 2});
  EXPECT_EQ(tick(), "1");
  EXPECT_EQ(tick(), "1 2");
}

TEST_F(CodeTraps, exit_and_enter_read_the_message_that_caused_them) {
  const auto tell = [](Context<Actor>& c) {
    c.say(c.message() ? std::to_string(c.message()->get<int>().value()) : "nothing");
  };
  start(Builder<Actor>{"a"}
            .state("Idle", {.exit = tell})
            .state("Hurt", {.enter = tell})
            .rule({.state = "Idle", .on = "Hit", .to = "Hurt"}));
  EXPECT_EQ(send("Hit", {.with = 12}), "-Idle 12 +Hurt 12");
  EXPECT_EQ(go("Hurt"), "-Hurt +Hurt nothing");
}

Builder<Actor> body() {
  Builder<Actor> builder{"a"};
  builder.state("Off").parallel("On");
  for (const char* path : {"On/Legs/Stand", "On/Legs/Move/Walk", "On/Legs/Move/Run", "On/Arms/Fire", "On/Arms/Rest"})
    builder.state(path);
  return builder.initial("On/Arms/Rest");
}

TEST_F(CodeTraps, entering_one_region_starts_the_others_in_their_defaults) {
  start(body());
  go("Run");
  EXPECT_THAT(machine.states(), ElementsAre("On/Legs/Move/Run", "On/Arms/Rest"));
  EXPECT_EQ(machine.current(), "On");
  EXPECT_TRUE(machine.in("legs/move"));
  EXPECT_FALSE(machine.in("Fire"));
}

TEST_F(CodeTraps, resuming_one_region_leaves_the_others_alone) {
  start(body());
  for (const char* state : {"Run", "Stand", "Fire"}) go(state);
  EXPECT_TRUE(machine.resume(actor, "Move"));
  EXPECT_EQ(log.take(), "-On/Legs/Stand +On/Legs/Move +On/Legs/Move/Run");
}

TEST_F(CodeTraps, hit_points_stop_at_zero_and_death_happens_once) {
  start(Builder<Actor>{sheet("Alive | Hit | | hp = max(hp - value, 0) |\n | | hp == 0 | | Dead\nDead | | | | | final")}
            .bind("hp", &Actor::hp));
  EXPECT_EQ(send("Hit", {.with = 25}), "-Alive +Dead");
  EXPECT_FALSE(machine.send(actor, "Hit", {.with = 25}));
  EXPECT_EQ(log.take(), "");
  EXPECT_EQ(actor.hp, 0);
  EXPECT_EQ(machine.status(), Status::finished);
}

}  // namespace
}  // namespace stance::test
