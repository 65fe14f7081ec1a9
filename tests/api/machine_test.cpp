// Hooks, messages, time and observers, in a machine.
#include <chrono>
#include <functional>
#include <vector>

#include "api/actor.hpp"

namespace stance::test {
namespace {

using namespace std::chrono_literals;
using Hooks = OneActor;
using Machines = OneActor;

enum class Key : std::uint8_t { none, down, attack };

struct Blow {
  double force;
  int limb;
};

static_assert(Event{"HIT"} == Event{"hit"} && Event{Key::attack} == Event{2} && Event{2} == Event{"2"});
static_assert(Event{"Hit.fire"}.is("hit") && !Event{"Hit"}.is("Hit.fire") && !Event{"Hitch"}.is("Hit"));
static_assert(EventSet{"A", "a", "B"}.size() == 2);
static_assert(std::is_nothrow_move_constructible_v<Machine<Actor>>);

TEST_F(Hooks, run_before_the_written_rows_of_their_trigger) {
  EXPECT_EQ(
      start(Builder<Actor>{sheet("A | enter | | say \"row\" |\n | tick | | say \"row\" |\n | exit | | say \"row\" |")}
                .state("A", {.enter = says("code"), .update = says("code"), .exit = says("code")})),
      "+A code row");
  EXPECT_EQ(tick(), "code row");
  EXPECT_EQ(go("A"), "-A code row +A code row");
}

TEST_F(Hooks, the_first_request_is_the_chosen_row_and_the_rest_come_before_always_rows) {
  const auto update = [](Context<Actor>& c) {
    for (const char* state : {"B", "C", "D"}) c.go(state);
    c.say(c.current());
  };
  start(Builder<Actor>{sheet("A | tick | | say \"row\" |\nB | | | | A\nC\nD")}.state("A", {.update = update}));
  EXPECT_EQ(tick(), "A -A +B -B +C -C +D");
}

TEST_F(Hooks, on_message_keeps_a_message_only_by_returning_true) {
  start(Builder<Actor>{sheet("* | Mine, Yours | | say \"global\" |\nA")}.state(
      "A", {.on_message = [](Context<Actor>&, const Message& m) { return m.has("Mine"); }}));
  EXPECT_TRUE(machine.send(actor, "Mine.deep"));
  EXPECT_FALSE(machine.send(actor, "Nobody"));
  EXPECT_EQ(log.take(), "");
  EXPECT_EQ(send("Yours"), "global");
}

TEST_F(Hooks, enter_knows_where_it_came_from) {
  const Builder<Actor>::Hooks hooks{.enter = [](Context<Actor>& c) { c.say("from:" + std::string{c.previous()}); }};
  EXPECT_EQ(start(Builder<Actor>{"a"}.state("A", hooks).state("B", hooks).state("C/D", hooks)), "+A from:");
  EXPECT_EQ(go("B"), "-A +B from:A");
  EXPECT_EQ(go("C"), "-B +C +C/D from:B");
  machine.back(actor);
  EXPECT_EQ(log.take(), "-C/D -C +B from:A");
}

TEST_F(Hooks, may_be_a_std_function) {
  const std::function<void(Context<Actor>&, float)> update = [](Context<Actor>& c, float dt) {
    c.say(dt == 0.1F ? "dt" : "?");
  };
  EXPECT_EQ(start(Builder<Actor>{"a"}.state(
                "A", {.enter = std::function<void(Context<Actor>&)>{says("in")}, .update = update})),
            "+A in");
  EXPECT_EQ(tick(), "dt");
}

struct Countdown {
  alignas(16) int left = 2;
};

struct Charge : State<Actor, Countdown> {
  explicit Charge(float weight) : damage(static_cast<int>(weight)) {}
  void update(Context& c, float /*dt*/) const override {
    if (--c.locals().left == 0) c.owner().hp -= damage;
    c.say(std::to_string(c.locals().left));
  }
  int damage;
};

TEST_F(Hooks, locals_are_fresh_at_each_entry_and_apart_in_each_active_state) {
  start(Builder<Actor>{"a"}.variable({"odd"}).state<Charge>("Outer", 3.0F).state<Charge>("Outer/Inner", 1.0F));
  EXPECT_EQ(tick(), "1 1");
  const Machine<Actor> saved = machine;
  go("Inner");
  EXPECT_EQ(tick(), "0 1");
  EXPECT_EQ(actor.hp, 7);
  machine = saved;
  EXPECT_EQ(tick(), "0 0");
}

class Shy : public State<Actor> {
  void enter(Context& c) const override { c.say("enter"); }
  void update(Context& c, float /*dt*/) const override { c.say("update"); }
  void exit(Context& c) const noexcept override { c.say("exit"); }
  bool on_message(Context& /*c*/, const Message& /*m*/) const override { return true; }
};
struct Shyer final : Shy {};

TEST_F(Hooks, may_be_private_or_inherited) {
  EXPECT_EQ(start(Builder<Actor>{"a"}.state<Shyer>("A").state("B")), "+A enter");
  EXPECT_EQ(tick(), "update");
  EXPECT_TRUE(machine.send(actor, "Any"));
  EXPECT_EQ(go("B"), "-A exit +B");
}

TEST(StateClasses, a_hook_that_overrides_nothing_is_refused) {
  struct Sound : State<Actor> {
    void enter(Context& /*c*/) const noexcept override {}
  };
  struct NotConst {
    using Owner = Actor;
    using Locals = void;
    void exit(Context<Actor>& /*c*/) {}
  };
  EXPECT_FALSE(detail::hides_a_hook<Sound>);
  EXPECT_TRUE(detail::hides_a_hook<NotConst>);
}

TEST_F(Hooks, reach_the_game_and_the_variables) {
  const auto enter = [](Context<Actor>& c) {
    c.game<Log>().add(c.get<std::string_view>("mood").value());
    EXPECT_TRUE(c.set("mood", "wild") && c.set("speed", 2));
    EXPECT_FALSE(c.set("speed", true) || c.set("TOP", 1) || c.get<int>("speed"));
  };
  EXPECT_EQ(start(Builder<Actor>{"a"}
                      .constant("TOP", 1.5)
                      .variable({"mood", "calm, wild"})
                      .variable({"speed", "float"})
                      .state("A", {.enter = enter}),
                  {.game = &log}),
            "+A calm");
  EXPECT_THAT(reports.take(), HasSubstr("'speed' is a float"));
  const Actor& seen = actor;
  EXPECT_EQ(seen.machine.get<std::string_view>(seen, "mood"), "wild");
  EXPECT_EQ(machine.get<double>(actor, "speed"), 2.0);
  EXPECT_EQ(machine.get<float>(actor, "top"), 1.5F);
}

TEST_F(Machines, dice_match_a_sheets_and_differ_by_stream) {
  const Builder<Actor> rows{sheet(R"(A | tick | | say "{random(1, 99999)} {chance(0.5)}" |)")};
  const auto roll = [](Context<Actor>& c) {
    c.say(std::to_string(c.random(1, 99999)));
    c.say(c.chance(0.5) ? "true" : "false");
  };
  start(rows, {.seed = 7});
  const std::string rolls = tick(8);
  start(Builder<Actor>{"a"}.state("A", {.update = roll}), {.seed = 7});
  EXPECT_EQ(tick(8), rolls);
  start(rows, {.seed = 7, .stream = 1});
  EXPECT_NE(tick(8), rolls);
}

TEST_F(Machines, updates_of_any_length_drive_timers_and_mail) {
  start(Builder<Actor>{
      sheet("A | tick | | say \"{dt}/{elapsed}\" |\n | after 10 ticks | | | B\nB | Late | | say \"late\" |")});
  send("Late", {.after = 2s});
  machine.update(actor, 250ms);
  machine.update(actor, 0);
  machine.update(actor, 0.7F);
  EXPECT_EQ(log.take(), "0.25/0.25 0/0.25 0.7/0.95");
  machine.update(actor, 0.05);
  machine.update(actor, 0.9);
  EXPECT_EQ(log.take(), "0.05/1 -A +B");
  EXPECT_EQ(tick(), "late");
}

TEST_F(Machines, a_copy_keeps_pending_mail_and_no_observer) {
  const auto hear = [](Actor& self, const Message& m) {
    EXPECT_FALSE(m.get<int>());
    self.hp -= m.has("Hit.a_name_too_long_for_a_short_string") ? m.get<Blow>().value().limb : 0;
    return true;
  };
  start(Builder<Actor>{"a"}.state("A", {.update = says("tick"), .on_message = hear}));
  send(std::string{"Hit.a_name_too_long_for_a_short_string"}, {.after = 0.1, .with = Blow{1, 3}});
  Actor saved = actor;
  machine = {};
  EXPECT_EQ(machine.status(), Status::absent);
  saved.machine.tick(saved);
  EXPECT_EQ(saved.hp, 7);
  EXPECT_EQ(log.take(), "");
}

TEST_F(Machines, cancel_takes_only_mail_with_exactly_these_events) {
  start(Builder<Actor>{"a"}
            .condition("Stab", {Key::down, Key::attack})
            .rule({.state = "A", .condition = "Stab", .action = says("stab")})
            .rule({.state = "A", .on = Key::down, .action = says("down")}));
  EXPECT_EQ(send({Key::attack, Key::none, Key::down}), "stab down");
  send({Key::down, Key::attack}, {.after = 0.1});
  send(Key::down, {.after = 0.1});
  machine.cancel({Key::attack, Key::down});
  EXPECT_EQ(tick(), "down");
}

TEST_F(Machines, a_sheet_reads_every_kind_of_number_as_value) {
  start(Builder<Actor>{sheet("A | Hit | | say \"{value}\" |\n | Push | | say \"{value}\" |")}.event<float>("Push"));
  for (const Payload& two : {Payload{2}, Payload{2U}, Payload{std::size_t{2}}, Payload{Key::attack}}) {
    EXPECT_EQ(send("Hit", {.with = two}), "2");
    EXPECT_EQ(send("Push", {.with = two}), "2");
  }
  EXPECT_EQ(send("Push", {.with = 0.5}), "0.5");
  EXPECT_EQ(send("Hit", {.with = Blow{1, 2}}), "0");
}

TEST_F(Machines, mail_for_others_goes_to_post_or_is_reported) {
  const Builder<Actor> builder =
      Builder<Actor>{sheet("A | Go | | send Help to sheriff after 2s with 5 |")}.agent("sheriff");
  const auto post = [&](const Recipient& to, const Message& m, Seconds after) {
    log.add(to.name);
    EXPECT_TRUE(m.has("Help") && m.get<int>() == 5 && m.sender() == AgentId{9} && after.count == 2);
  };
  start(builder, {.id = {9}, .post = post});
  EXPECT_EQ(send("Go"), "sheriff");
  start(builder);
  send("Go");
  EXPECT_THAT(reports.take(), HasSubstr("'sheriff' is undeliverable"));
}

TEST_F(Machines, too_much_mail_stops_the_machine) {
  start(Builder<Actor>{"a"}.state("A", {.update = [](Context<Actor>& c) { c.send(c.self(), "Echo", {.after = 1h}); }}),
        {.max_letters = 3});
  tick(3);
  EXPECT_EQ(machine.status(), Status::running);
  tick();
  EXPECT_EQ(machine.status(), Status::stopped);
  EXPECT_THAT(reports.take(), HasSubstr("max_letters"));
}

TEST_F(Machines, observers_come_and_go_during_a_notification) {
  start(Builder<Actor>{"a"}.state("A").state("B"));
  ObserverId first{};
  ObserverId second{};
  first = machine.on_change([&, name = std::string(40, 'x')](const Record&) {
    machine.forget(first);
    machine.forget(second);
    machine.on_change([&](const Record& r) { log.add(std::string{r.previous} + ">" + std::string{r.state}); });
    log.add(name.substr(39));
  });
  second = machine.on_change([&](const Record&) { log.add("second"); });
  machine.on_change([&](const Record&) { log.add("third"); });
  EXPECT_EQ(go("A"), "-A +A");
  EXPECT_EQ(go("B"), "-A +B x third");
  EXPECT_EQ(go("A"), "-B +A third B>A");
}

TEST_F(Machines, do_nothing_until_started_and_start_afresh) {
  EXPECT_FALSE(machine.send(actor, "Hit") || machine.back(actor) || machine.in("A"));
  EXPECT_EQ(tick(), "");
  EXPECT_EQ(machine.current(), "");
  const Builder<Actor> builder{sheet("A | Hit | | | B\nB")};
  start(builder);
  go("B");
  send("Hit", {.after = 0.1});
  EXPECT_EQ(start(builder), "+A");
  EXPECT_EQ(tick(), "");
  EXPECT_EQ(machine.previous(), "");
}

TEST(MachinesInAVector, move_with_their_owners) {
  const Chart<Actor> chart =
      Builder<Actor>{"a"}.state("A", {.update = [](Actor& self) { ++self.hp; }}).state("B").build().value();
  std::vector<Actor> actors;
  int changes = 0;
  for (int i = 0; i < 20; ++i) {
    actors.push_back({.hp = 0});
    actors.back().machine.on_change([&](const Record&) { ++changes; });
    actors.back().machine.start(actors.back(), chart);
    for (Actor& actor : actors) actor.machine.tick(actor);
  }
  actors.erase(actors.begin());
  int expected = 19;
  for (Actor& actor : actors) {
    EXPECT_EQ(actor.hp, expected--);
    actor.machine.go(actor, "B");
  }
  EXPECT_EQ(changes, 19);
}

using MachineDeathTest = OneActor;

TEST_F(MachineDeathTest, misuse_reaches_an_assert) {
  EXPECT_DEATH(start(Builder<Actor>{"a"}.state("A", {.enter = [](Actor& self) { self.machine = {}; }})),
               "inside its own hook");
  EXPECT_DEATH(start(Builder<Actor>{"a"}.state("A", {.enter = [](Context<Actor>& c) { c.game<int>(); }})),
               "no game of this type");
  start(Builder<Actor>{"a"}.state("A", {.update = [](Actor& self) { self.machine.tick(self); }}));
  EXPECT_DEATH(tick(), "inside its own hook");
  EXPECT_DEATH(machine.update(actor, -1), "0 or more");
}

}  // namespace
}  // namespace stance::test
