// What holds for every world, tried on seeded random ones.
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "support/play.hpp"
#include "support/random_world.hpp"

namespace stance::test {
namespace {

using Active = std::set<std::string, std::less<>>;

// Follows an agent's records, and fails if one enters or leaves a state out of turn.
void follow(const Record& record, Active& active) {
  const std::string path{record.state};
  if (record.type == Record::Type::enter) {
    const std::size_t slash = path.rfind('/');
    EXPECT_TRUE(slash == std::string::npos || active.contains(path.substr(0, slash))) << path << " has no parent";
    EXPECT_TRUE(active.insert(path).second) << path << " was entered twice";
  } else if (record.type == Record::Type::exit) {
    EXPECT_EQ(active.erase(path), 1U) << path << " was left while inactive";
    const auto inside = active.lower_bound(path + "/");
    EXPECT_FALSE(inside != active.end() && inside->starts_with(path + "/")) << path << " was left before its child";
  }
}

// The innermost states, having checked that each active parent has as many active children as it should.
std::vector<std::string_view> checked_leaves(const RandomWorld& random, const Active& active) {
  std::vector<std::string_view> leaves;
  for (const RandomState& state : random.states) {
    if (!state.path.empty() && !active.contains(state.path)) continue;
    if (state.children.empty()) {
      leaves.push_back(state.path);
      continue;
    }
    std::size_t children = 0;
    for (const std::string& child : state.children) children += active.count(child);
    EXPECT_EQ(children, state.kind == RandomState::Kind::parallel ? state.children.size() : 1) << state.path;
  }
  return leaves;
}

TEST(Properties, enters_and_exits_balance_and_leave_a_valid_configuration) {
  int exits = 0;
  for (std::uint32_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
    const RandomWorld random = random_world(seed);
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + random.sheets[0].text);
    World world{{.rate = 10, .seed = seed, .report = [](const Diagnostic& bad) { ADD_FAILURE() << to_string(bad); }}};
    std::map<std::uint32_t, Active> active;
    world.observe([&](const Record& record) {
      follow(record, active[record.agent.number]);
      if (record.type == Record::Type::exit) ++exits;
    });
    const Result<> loaded = world.load(read(random.sheets).value());
    ASSERT_TRUE(loaded) << to_string(loaded.diagnostics());
    for (; world.tick() < 40; world.step()) {
      for (const AgentId agent : world.agents()) {
        ASSERT_EQ(world.states(agent), checked_leaves(random, active[agent.number])) << "tick " << world.tick();
      }
    }
  }
  EXPECT_GT(exits, 10'000) << "the random worlds hardly move";
}

TEST(Properties, the_seed_decides_the_trace) {
  int changed_by_seed = 0;
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    const BarSheets sheets = random_world(seed).sheets;
    const auto trace = [&](std::uint64_t world_seed) {
      Play play{sheets, {.rate = 10, .seed = world_seed}};
      return play.start() + play.step(40);
    };
    const std::string first = trace(1);
    EXPECT_EQ(trace(1), first) << "seed " << seed;
    if (trace(2) != first) ++changed_by_seed;
  }
  EXPECT_GT(changed_by_seed, 15);
}

struct Letter {
  std::int64_t due;
  int serial;
  std::string sender;
  std::string event;
};

TEST(Properties, mail_arrives_in_order_of_due_tick_then_of_sending) {
  constexpr std::uint32_t longest_delays[] = {1, 4, 70, 300, 5'000, 20'000, 70'000};
  for (std::uint32_t seed = 0; seed < 3; ++seed) {
    std::mt19937 random{seed};
    Play play{"Idle\n\nagent | chart\nann | hero\nbob | hero", {.rate = 60}};
    World& world = play.world();
    std::vector<std::pair<std::int64_t, int>> arrived;
    world.observe([&](const Record& record) {
      if (record.type == Record::Type::receive) arrived.emplace_back(record.tick, record.message->get<int>().value());
    });

    std::vector<Letter> letters;
    for (int serial = 0; serial < 1'500; ++serial) {
      const std::string sender = random() % 2 == 0 ? "ann" : "bob";
      const std::string event = "E" + std::to_string(random() % 20);
      if (random() % 25 == 0) {
        play.input({.agent = sender, .action = "cancel " + event});
        std::erase_if(letters, [&](const Letter& letter) {
          return letter.due > world.tick() && letter.sender == sender && letter.event == event;
        });
      } else {
        const std::uint32_t longest = longest_delays[random() % std::size(longest_delays)];
        auto delay = static_cast<std::int64_t>(random() % longest);
        // Letters sent at different times must often fall due together, or their order would prove little.
        if (delay > 64) delay -= (world.tick() + delay) % 64;
        const std::string clauses = " to bob after " + std::to_string(delay) + " ticks with " + std::to_string(serial);
        play.input({.agent = sender, .action = "send " + event + clauses});
        letters.push_back({world.tick() + delay, serial, sender, event});
      }
      if (random() % 4 == 0) play.step(static_cast<int>(random() % 100));
    }
    play.step(70'000);

    std::vector<std::pair<std::int64_t, int>> expected;
    for (const Letter& letter : letters) expected.emplace_back(letter.due, letter.serial);
    std::sort(expected.begin(), expected.end());
    EXPECT_EQ(arrived, expected) << "seed " << seed;
    EXPECT_EQ(world.mail().pending, 0U);
    EXPECT_EQ(world.mail().delivered, expected.size());
  }
}

}  // namespace
}  // namespace stance::test
