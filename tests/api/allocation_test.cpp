// Once warm, running an agent allocates nothing.
#include <array>
#include <cstdlib>
#include <new>

#include "api/actor.hpp"

namespace {
thread_local std::size_t allocations = 0;
}

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define STANCE_SANITIZER_ALLOCATES
#endif
#endif

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || defined(STANCE_SANITIZER_ALLOCATES)

// Replacing operator new would switch off the sanitizer's checks of it, for every test in this program.
extern "C" void __sanitizer_malloc_hook(const volatile void* /*block*/, std::size_t /*size*/) { ++allocations; }

#else

void* operator new(std::size_t size) {
  ++allocations;
  if (void* block = std::malloc(size > 0 ? size : 1)) return block;
  throw std::bad_alloc{};
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }

#endif

namespace stance::test {
namespace {

using Bulk = std::array<int, 16>;
constexpr Event blow{"Hit.with_a_name_too_long_for_a_short_string"};

template <class Frame>
std::size_t allocations_once_warm(Frame frame) {
  for (int i = 0; i < 300; ++i) frame();
  const std::size_t before = allocations;
  for (int i = 0; i < 1500; ++i) frame();
  return allocations - before;
}

Chart<Actor> busy_chart() {
  const auto update = [](Context<Actor>& c) {
    c.raise({blow, 7}, Bulk{});
    c.send(c.self(), "Never", {.after = 0.5, .with = Bulk{}});
    c.cancel("Never");
    c.set("hp", c.get<int>("hp").value() + (c.in("Fighting_with_a_long_name/Legs") ? 1 : 2));
  };
  return Builder<Actor>{sheet(R"(
Resting                             | Hit           | | play("a clip with a long name")  | Run: 1, resume Fighting_with_a_long_name: 2
Fighting_with_a_long_name           | after 2 ticks | | say "the hit points are now {hp}" | back | parallel
Fighting_with_a_long_name/Legs/Run  | Hit           | | send Echo.far after 0.3s with hp  | Duck
Fighting_with_a_long_name/Legs/Duck |               | | raise Ducked                      | Run
Fighting_with_a_long_name/Arms      | Echo          | | send Never after 1s; cancel Never |)")}
      .bind("hp", &Actor::hp)
      .call("play", [](Actor&, std::string_view) {})
      .global(
          {.update = update, .on_message = [](Context<Actor>&, const Message& m) { return m.get<Bulk>().has_value(); }})
      .build()
      .value();
}

TEST(Allocation, is_counted) {
  EXPECT_EQ(allocations_once_warm([] { ::operator delete(::operator new(8)); }), 1500U);
}

TEST(Allocation, none_in_a_warm_machine) {
  Actor actor;
  int records = 0;
  actor.machine.observe([&](const Record&) { ++records; });
  actor.machine.start(actor, busy_chart());
  const auto frame = [&, &machine = actor.machine] {
    machine.send(actor, blow);
    machine.send(actor, {blow, 3}, {.after = 0.2, .with = Bulk{}});
    machine.send(actor, "Dropped", {.after = 1});
    machine.cancel("Dropped");
    for (int i = 0; i < 3; ++i) machine.tick(actor);
    machine.update(actor, 0.02);
    machine.go(actor, "Fighting_with_a_long_name/Legs/Run");
    machine.back(actor);
  };
  EXPECT_EQ(allocations_once_warm(frame), 0U);
  EXPECT_GT(records, 10'000);
}

TEST(Allocation, none_ever_in_a_machine_of_a_flat_chart) {
  static_assert(sizeof(Machine<Actor>) <= 96);
  const auto update = [](Context<Actor>& c) {
    if (c.chance(0.3) && c.elapsed() > 0) c.go("C");
  };
  const Chart<Actor> chart = Builder<Actor>{sheet(R"(
A | tick | hp < 5 | hp += 1 | B
B | Hit  | hp > 0 | hp -= 1 | A
C | Hit  |        |         | back)")}
                                 .bind("hp", &Actor::hp)
                                 .state("B", {.update = update})
                                 .build()
                                 .value();
  std::array<Actor, 3> actors;
  const std::size_t before = allocations;
  for (Actor& actor : actors) {
    actor.hp = 0;
    actor.machine.start(actor, chart, {.stream = 7});
    for (int frame = 0; frame < 50; ++frame) {
      actor.machine.tick(actor);
      actor.machine.update(actor, 0.02);
      actor.machine.send(actor, frame % 3 == 0 ? blow : Event{"Hit"});
      Machine<Actor> copy = actor.machine;
      actor.machine = std::move(copy);
    }
  }
  EXPECT_EQ(allocations, before);
  EXPECT_EQ(actors[0].machine.hash(actors[0]), actors[2].machine.hash(actors[2]));
}

TEST(Allocation, none_in_a_warm_world) {
  std::array<Actor, 2> actors;
  World world;
  int records = 0;
  world.observe([&](const Record&) { ++records; });
  const AgentId first = world.attach(busy_chart(), actors[0], "an_agent_with_a_long_name");
  world.join(world.attach(busy_chart(), actors[1]), "a_group_with_a_long_name");
  const auto count = [&](AgentId, std::string_view) { ++records; };
  world.spawn(
      Builder<>{sheet(R"(A | Hit | | play("a clip with a long name") | A)")}.call("play", count).build().value());
  const auto frame = [&] {
    world.send("an_agent_with_a_long_name", blow);
    world.send("a_group_with_a_long_name", {blow, 3}, {.after = 0.2, .with = Bulk{}});
    world.send("all", blow, {.with = 2});
    world.send(first, "Dropped", {.after = 1, .with = Bulk{}});
    world.cancel("Dropped");
    world.step();
    world.go(first, "Fighting_with_a_long_name/Legs/Run");
  };
  EXPECT_EQ(allocations_once_warm(frame), 0U);
  EXPECT_GT(records, 10'000);
}

}  // namespace
}  // namespace stance::test
