// Owners that a world keeps by value, as the handles of an ECS.
#include "api/actor.hpp"
#include "persist/support.hpp"

namespace stance::test {

namespace {

struct Handle {
  std::vector<int>* points;
  std::size_t entity;
};

class Handles : public testing::Test {
 protected:
  std::vector<int> points = std::vector<int>(40);
  const Draft draft = sheet("A | tick | | n += 1");
  const Chart<Handle> chart = Builder<Handle>{draft}
                                  .bind("n", [](Handle& handle) -> int& { return (*handle.points)[handle.entity]; })
                                  .build()
                                  .value();
  World world;
};

TEST_F(Handles, copies_survive_growth_removal_snapshots_and_reloads) {
  Handle borrowed{&points, 0};
  const AgentId first = world.attach(chart, borrowed);
  for (std::size_t entity = 1; entity < points.size(); ++entity) world.attach(chart, Handle{&points, entity});
  Snapshot snapshot;
  world.snapshot(snapshot);
  world.remove({5});
  world.remove(first);
  world.step();
  EXPECT_EQ(std::count(points.begin(), points.end(), 1), 38);
  EXPECT_EQ(points[0] + points[4], 0);
  world.restore(snapshot);
  world.reload(draft).value();
  world.restore(world.save().value()).value();
  EXPECT_EQ(world.owner<Handle>(first), &borrowed);
  for (const AgentId id : world.agents()) EXPECT_EQ(world.owner<Handle>(id)->entity, id.number - 1);
  EXPECT_EQ(world.owner<Actor>(first), nullptr);
  EXPECT_EQ(world.owner<Handle>({99}), nullptr);
}

TEST_F(Handles, one_that_is_attached_inside_a_step_is_copied_at_once) {
  world.observe([&](const Record& record) {
    if (record.agent.number == 1) world.attach(chart, Handle{&points, 7});
  });
  world.attach(chart, Handle{&points, 3});
  EXPECT_EQ(world.owner<Handle>({2})->entity, 7U);
}

TEST_F(Handles, a_role_may_return_one_by_value) {
  world.load(draft, {{chart, [&](AgentId id) { return Handle{&points, id.number + 8}; }}}).value();
  world.step();
  EXPECT_EQ(points[9], 1);
}

}  // namespace

}  // namespace stance::test
