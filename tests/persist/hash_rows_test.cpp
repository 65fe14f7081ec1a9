// A crowd is hashed column by column, and that gives the hashes of its agents one at a time.
#include <gmock/gmock.h>

#include "persist/saved_agent.hpp"
#include "support/random_world.hpp"
#include "world/world_runtime.hpp"

namespace stance::test {
namespace {

TEST(HashRows, gives_the_hash_of_each_agent) {
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    World world{{.rate = 10}};
    world.load(read(random_world(seed, 40, {.plain = seed % 2 == 0, .reuses = seed % 3 == 0}).sheets).value()).value();
    if (seed % 4 == 0) world.set_timescale("all", 0.5);
    for (int tick = 0; tick < 12; ++tick) world.step();
    detail::WorldRuntime& runtime = detail::runtime_of(world);
    detail::Crowd& crowd = runtime.agents.crowds[0];
    ASSERT_TRUE(crowd.clocks().is_shared());
    std::vector<Status> statuses;
    for (const AgentId id : crowd.ids()) statuses.push_back(world.status(id));
    std::vector<detail::Hasher> hashes(crowd.size());
    detail::AgentReader reader{crowd.program(), runtime.clock(), runtime.payload_types};
    reader.hash_rows(crowd.agent(0, nullptr), statuses, std::span{hashes});
    for (std::size_t row = 0; row < hashes.size(); ++row)
      ASSERT_EQ(hashes[row].value(), reader.hash(runtime.agents.agent(crowd.ids()[row]))) << "seed " << seed;
  }
}

TEST(Checksum, is_the_same_however_agents_are_stored_and_changes_with_any_variable) {
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    const Draft draft = read(random_world(seed, 130, {.plain = seed % 2 == 0, .timed = seed % 4 == 3}).sheets).value();
    World alone{{.rate = 10}};
    World batched{{.rate = 10}};
    detail::runtime_of(alone).batches.use(detail::Batching::off);
    for (World* world : {&alone, &batched}) {
      world->load(draft).value();
      for (int tick = 0; tick < 20; ++tick) world->step();
    }
    ASSERT_EQ(alone.checksum(), batched.checksum()) << "seed " << seed;
    ASSERT_EQ(alone.hash(), batched.hash()) << "seed " << seed;
    const AgentId id{seed + 2};
    if (batched.set(id, "hits", batched.get<int>(id, "hits").value_or(0) + 1)) {
      EXPECT_NE(alone.checksum(), batched.checksum()) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace stance::test
