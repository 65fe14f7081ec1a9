// Context::defer, and hooks beside rows that defer.
#include "api/actor.hpp"

namespace stance::test {
namespace {

auto deferring_orders(std::optional<Seconds> time = {}) {
  return [time](Context<Actor>& c, const Message& message) {
    if (message.has("Order")) c.defer(time);
    return false;
  };
}

bool serve_order(Context<Actor>& c, const Message& message) {
  if (!message.has("Order")) return false;
  c.say(std::to_string(message.get<int>().value_or(-1)) + "/" + std::to_string(message.sender().number));
  return c.go("Busy");
}

Builder<Actor> counter(std::optional<Seconds> time = {}) {
  Builder<Actor> builder{"counter"};
  builder.state("Busy", {.on_message = deferring_orders(time)})
      .state("Idle", {.on_message = serve_order})
      .state("Away");
  return builder;
}

TEST_F(OneActor, a_deferred_message_is_offered_again_after_each_change_of_state) {
  start(counter());
  EXPECT_TRUE(machine.send(actor, "Order", {.with = 1, .from = AgentId{7}}));
  EXPECT_TRUE(machine.send(actor, "Order", {.with = 2}));
  EXPECT_FALSE(machine.send(actor, "Other"));
  EXPECT_EQ(tick(20), "");
  EXPECT_EQ(go("Away"), "-Busy +Away");
  EXPECT_EQ(go("Idle"), "-Away +Idle 1/7 -Idle +Busy");
  EXPECT_EQ(go("Idle"), "-Busy +Idle 2/0 -Idle +Busy");
  EXPECT_EQ(go("Idle"), "-Busy +Idle");
}

TEST_F(OneActor, a_hook_is_asked_once_for_each_change_of_state) {
  int asked = 0;
  const auto decline = [&asked](Context<Actor>&, const Message& message) {
    asked += message.has("Order") ? 1 : 0;
    return false;
  };
  start(counter().state("Doubt", {.on_message = decline}));
  send("Order");
  go("Doubt");
  tick(3);
  send("Other");
  EXPECT_EQ(asked, 1);
  go("Doubt");
  EXPECT_EQ(asked, 2);
}

TEST_F(OneActor, deferring_again_does_not_make_a_message_last_longer) {
  for (const int ticks : {3, 4}) {
    start(counter(0.3));
    send("Order", {.with = 1});
    tick(2);
    go("Busy");
    tick(ticks - 2);
    go("Idle");
    EXPECT_EQ(machine.current(), ticks == 3 ? "Busy" : "Idle");
  }
}

TEST_F(OneActor, a_hook_that_defers_hides_the_message_from_outer_rows_until_it_is_left) {
  start(counter().rule({.state = "*", .on = "Order", .action = "say \"row\""}));
  EXPECT_EQ(send("Order") + tick(2), "");
  EXPECT_EQ(go("Away"), "-Busy +Away row");
  EXPECT_EQ(go("Idle"), "-Away +Idle");
}

TEST_F(OneActor, a_hook_may_defer_and_change_state_at_once) {
  const auto wake = [](Context<Actor>& c, const Message&) { return c.defer() && c.go("Idle"); };
  start(counter().state("Asleep", {.on_message = wake}).initial("Asleep"));
  EXPECT_EQ(send("Order", {.with = 4}), "-Asleep +Idle 4/0 -Idle +Busy");
  EXPECT_EQ(go("Idle"), "-Busy +Idle");
}

TEST_F(OneActor, a_hook_takes_what_a_row_has_deferred) {
  start(Builder<Actor>{"counter"}
            .rule({.state = "Busy", .on = "Order", .to = "defer"})
            .state("Idle", {.on_message = serve_order}));
  send("Order", {.with = 3});
  EXPECT_EQ(go("Idle"), "-Busy +Idle 3/0 -Idle +Busy");
}

TEST_F(OneActor, an_inner_hook_is_asked_before_an_outer_row_defers) {
  const auto take_odd = [](Context<Actor>& c, const Message& message) {
    c.say("asked");
    return message.get<int>() == 1;
  };
  start(Builder<Actor>{sheet("Busy | Order ||| defer\nBusy/Inner\nIdle | Order || say \"{value}\"")}.state(
      "Inner", {.on_message = take_odd}));
  EXPECT_EQ(send("Order", {.with = 1}), "asked");
  EXPECT_EQ(send("Order", {.with = 2}), "asked");
  EXPECT_EQ(tick(), "");
  EXPECT_EQ(go("Idle"), "-Busy/Inner -Busy +Idle 2");
}

TEST_F(OneActor, there_is_nothing_to_defer_without_a_message_or_for_done) {
  const auto try_it = [](Context<Actor>& c) { c.say(c.defer() ? "kept" : "no"); };
  EXPECT_EQ(start(Builder<Actor>{"hero"}
                      .state("A", {.enter = try_it})
                      .final("A/End")
                      .rule({.state = "A", .on = "done", .action = try_it})),
            "+A no +A/End no");
}

TEST_F(OneActor, a_hook_that_defers_more_than_256_stops_its_agent) {
  start(counter());
  for (int order = 0; order < 256; ++order) send("Order");
  EXPECT_EQ(machine.status(), Status::running);
  send("Order");
  EXPECT_EQ(machine.status(), Status::stopped);
  EXPECT_THAT(reports.take(), HasSubstr("cannot keep 'Order'"));
}

TEST_F(OneActor, starting_again_forgets_kept_messages) {
  start(counter());
  send("Order");
  start(counter());
  EXPECT_EQ(go("Idle"), "-Busy +Idle");
}

// A machine with no observer calls its hooks directly, which is another path through the engine.
TEST(HookDefer, works_alike_in_a_world_and_in_a_machine_with_no_observer) {
  const auto count = [](Actor& self) { ++self.hp; };
  const Chart<Actor> chart =
      Builder<Actor>{"relay"}
          .rule({.state = "A", .on = "Order", .action = [](Context<Actor>& c) { c.defer(); }, .to = "B"})
          .state("B", {.update = goes("C"), .on_message = deferring_orders()})
          .rule({.state = "C", .on = "Next", .to = "D"})
          .rule({.state = "D", .on = "Order", .action = count, .to = "D"})
          .build()
          .value();
  Actor alone;
  Actor attached;
  World world;
  const AgentId id = world.attach(chart, attached);
  alone.machine.start(alone, chart);
  for (const char* event : {"Order", "Order", "", "Next", ""}) {
    if (*event == 0) {
      alone.machine.tick(alone);
      world.step();
    } else {
      alone.machine.send(alone, Event{event});
      world.send(id, Event{event});
      world.deliver();
    }
    EXPECT_EQ(alone.machine.current(), world.current(id));
    EXPECT_EQ(alone.hp, attached.hp);
  }
  EXPECT_EQ(alone.hp, 12);
}

TEST(HookDefer, kept_messages_follow_their_agents_when_others_are_removed) {
  const Chart<Actor> chart = counter().build().value();
  std::vector<Actor> actors(4);
  World world;
  Log log;
  world.observe([&](const Record& record) {
    if (record.type == Record::Type::say) log.add(record.text);
  });
  for (int index = 0; index < 3; ++index)
    world.send(world.attach(chart, actors[static_cast<std::size_t>(index)]), "Order", {.with = index});
  world.deliver();
  world.remove(AgentId{1});
  world.attach(chart, actors[3]);
  for (const AgentId id : world.agents()) world.go(id, "Idle");
  EXPECT_EQ(log.take(), "1/0 2/0");
}

}  // namespace
}  // namespace stance::test
