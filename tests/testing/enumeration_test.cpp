// Checks the search of a proof against plain enumeration, which forgets nothing and skips no order of inputs.
#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "persist/run.hpp"
#include "support/random_world.hpp"
#include "testing/proof/search.hpp"
#include "testing/support.hpp"
#include "world/tick.hpp"

namespace stance::detail {
namespace {

using test::BarSheets;

// All that a claim could read.
std::vector<Word> visible_state(WorldRuntime& world) {
  std::vector<Word> words;
  for (std::uint32_t index = 0; index < world.shared.size(); ++index) words.push_back(world.shared.word(index));
  world.agents.directory.everyone().for_each([&](AgentId id) {
    const Agent agent = world.agents.agent(id);
    words.insert(words.end(), {id.number, static_cast<Word>(*agent.status)});
    agent.for_each_leaf(0, [&](StateIndex leaf) { words.push_back(leaf); });
    for (const SlotInfo& variable : agent.program->variables())
      words.push_back(variable.type == Type::real && is_nan(as_real(agent[variable.slot])) ? 1 : agent[variable.slot]);
    return true;
  });
  return words;
}

// Two agents with a few values each. Its draws have two or four equal outcomes.
class SmallWorldMaker {
 public:
  explicit SmallWorldMaker(std::uint32_t seed) : random_(seed) {}

  BarSheets sheets() {
    std::string rows = "variable | type\nn | int\nflag | shared bool\n\nstate | on | if | do | to";
    for (const char* state : {"A", "B", "C"}) {
      for (std::uint32_t left = 2 + random_() % 2; left > 0; --left)
        rows += std::string{"\n"} + state + " | " + row(*state);
    }
    return {{"pawn.csv", rows},
            {"world.csv",
             "agent | chart\none | pawn\ntwo | pawn\n\nat | agent | event\n0 | one | X\n0 | one | Y\n0 | two | X"}};
  }

 private:
  std::string any(std::initializer_list<const char*> options) { return options.begin()[random_() % options.size()]; }

  std::string row(char state) {
    const std::string guard =
        any({"", "", "n == 1", "n < 2", "flag", "one.n == two.n", "elapsed > 2 ticks", "two.in(B)"});
    if (state != 'C' && random_() % 6 == 0) return " | " + (guard.empty() ? "n == 2" : guard) + " | | C";
    if (random_() % 12 == 0) return any({"X", "Y", "Ping"}) + " | " + guard + " | | defer 2 ticks";
    const std::string on = any({"X", "X", "Y", "Ping", "tick", "after 2 ticks", "for 2 ticks", "every 1.5 ticks"});
    const bool is_event = on == "X" || on == "Y";
    const std::string action =
        on == "Ping" ? "n = 2 - n"
        : is_event && random_() % 3 == 0
            ? any({"send Ping to all", "send Ping after 2 ticks", "freeze 1 tick"})
            : any({"", "n = (n + 1) % 3", "n = 0", "flag = not flag", "n = random(0, 1)", "cancel Ping"});
    return on + " | " + guard + " | " + action + " | " + any({"", "", "A", "B", "C", "A: 1, B: 3", "stay", "back"});
  }

  std::mt19937 random_;
};

// A world whose three rows of inputs are not scheduled, but may come on any tick.
struct OpenWorld {
  explicit OpenWorld(const BarSheets& sheets) {
    Compilation errors;
    draft = repeatable.compile(test::read(sheets).value(), {}, errors);
    Result<>{errors.sorted()}.value();
    draft->schedule.clear();
    repeatable.use(draft);
  }

  RepeatableWorld repeatable{{.rate = 10}};
  WorldRuntime& world = repeatable.world();
  std::shared_ptr<LoadedDraft> draft;
};

// Tries four evenly spread numbers for each draw, and goes on from those that give different results.
class QuarterDraws final : public DrawSource {
 public:
  std::uint64_t replace(AgentId /*agent*/, std::uint64_t /*draw*/, const DrawUse& use) override {
    if (made_ == untried_.size()) {
      std::map<double, std::uint64_t> by_result;
      for (std::uint64_t quarter = 0; quarter < 4; ++quarter) by_result[use.result(quarter << 62U)] = quarter << 62U;
      untried_.emplace_back();
      for (const auto& entry : by_result) untried_.back().push_back(entry.second);
    }
    return untried_[made_++].back();
  }

  bool advance() {
    made_ = 0;
    while (!untried_.empty() && untried_.back().size() == 1) untried_.pop_back();
    if (!untried_.empty()) untried_.back().pop_back();
    return !untried_.empty();
  }

 private:
  std::vector<std::vector<std::uint64_t>> untried_;
  std::size_t made_ = 0;
};

std::vector<std::vector<std::uint32_t>> all_orders_of_three_inputs() {
  std::set<std::vector<std::uint32_t>> orders;
  std::vector<std::uint32_t> rows{0, 1, 2};
  do {
    for (std::ptrdiff_t length = 0; length <= 3; ++length) orders.emplace(rows.begin(), rows.begin() + length);
  } while (std::next_permutation(rows.begin(), rows.end()));
  return {orders.begin(), orders.end()};
}

using FirstTicks = std::map<std::vector<Word>, std::int64_t>;

// Goes on from every snapshot that has another hash, for as long as there are few. Returns the last tick.
std::int64_t enumerate(const BarSheets& sheets, FirstTicks& found) {
  constexpr std::size_t most_snapshots = 120;
  OpenWorld open{sheets};
  WorldRuntime& world = open.world;
  QuarterDraws draws;
  world.interpreter.context.draw_source = &draws;
  std::map<std::uint64_t, WorldSnapshot> snapshots;
  snapshots[0];
  for (std::int64_t tick = 0, work = 0;; ++tick) {
    for (const auto& entry : std::exchange(snapshots, {})) {
      for (const std::vector<std::uint32_t>& order : all_orders_of_three_inputs()) {
        const MoreInputs inputs = [&] {
          for (const std::uint32_t row : order) run_input_row(world, *open.draft, row, 0);
        };
        do {
          if (tick > 0) restore_snapshot(world, entry.second, {});
          tick == 0 ? open.repeatable.restart(0, inputs) : step(world, inputs);
          found.try_emplace(visible_state(world), tick);
          world.stats = {};
          for (const AgentId id : {AgentId{1}, AgentId{2}}) world.agents.agent(id).wide(Schema::random_stream) = 0;
          if (const auto [added, is_new] = snapshots.try_emplace(WorldRun{world}.hash()); is_new)
            take_snapshot(world, added->second);
        } while (draws.advance());
      }
    }
    work += std::ssize(snapshots);
    if (work > std::int64_t{most_snapshots} || tick == 20) return tick;
  }
}

TEST(Search, finds_what_plain_enumeration_finds_and_on_the_same_ticks) {
  for (std::uint32_t seed = 0; seed < test::seeds_to_try(25); ++seed) {
    const BarSheets sheets = SmallWorldMaker{seed}.sheets();
    FirstTicks enumerated;
    const std::int64_t last_tick = enumerate(sheets, enumerated);

    OpenWorld open{sheets};
    const ProofOptions options;
    Search search{open.repeatable, options, {{0, 1}, {1, 1}, {2, 1}}, {}};
    FirstTicks searched;
    search.run([&](std::uint32_t state) {
      if (search.tick_of(state) > last_tick) return false;
      searched.try_emplace(visible_state(open.world), search.tick_of(state));
      return true;
    });
    if (!search.error()) {
      ASSERT_EQ(searched, enumerated) << "seed " << seed << "\n" << sheets[0].text;
    }
  }
}

TEST(Search, writes_ways_that_a_test_repeats) {
  std::uint32_t ways = 0;
  for (std::uint32_t seed = 0; seed < test::seeds_to_try(25); ++seed) {
    const Draft world = test::read(SmallWorldMaker{seed}.sheets()).value();
    const Proof proof = prove(world, {.reach = {"one.in(B) and two.in(C)", "one.n == 2 and flag"},
                                      .no_dead_ends = true,
                                      .inputs = {{"one", "X"}, {"all", "Y"}},
                                      .rate = 1,
                                      .max_states = 500})
                            .value();
    for (const Claim& claim : proof.claims) {
      if (claim.test.empty()) continue;
      ++ways;
      ASSERT_EQ(test::run_csv(world, claim.test).failures.empty(), claim.verdict == Verdict::proved) << seed << "\n"
                                                                                                     << claim.test;
    }
  }
  EXPECT_GT(ways, 0U);
}

class SeededDraws final : public DrawSource {
 public:
  std::uint64_t replace(AgentId /*agent*/, std::uint64_t /*draw*/, const DrawUse& /*use*/) override {
    return next_draw(stream);
  }

  std::uint64_t stream = 0;
};

// One world just runs. The other is rebuilt from its bytes before each tick, after it has been in another state.
TEST(StateCodec, keeps_all_that_the_future_depends_on) {
  for (std::uint32_t seed = 0; seed < test::seeds_to_try(40); ++seed) {
    const test::Style style{.social = seed % 2 == 0,
                            .shares = seed % 4 == 0,
                            .reuses = seed % 3 == 0,
                            .defers = seed % 5 < 3,
                            .timed = seed % 7 < 3};
    const Draft draft = test::read(test::random_world(seed, 2, style).sheets).value();
    std::array worlds{RepeatableWorld{{.rate = 10}}, RepeatableWorld{{.rate = 10}}};
    SeededDraws draws;
    for (RepeatableWorld& one : worlds) {
      Compilation errors;
      one.use(one.compile(draft, {}, errors));
      one.world().interpreter.context.draw_source = &draws;
      draws.stream = seed;
      one.restart(0);
    }
    WorldRuntime& rebuilt = worlds[1].world();
    StateCodec codec{rebuilt, find_time_limits(rebuilt, {})};
    std::vector<std::string> states;
    for (std::int64_t tick = 0; tick < 80; ++tick) {
      states.emplace_back(codec.encode());
      codec.decode(states[states.size() / 2], (tick + 1) / 2);
      step(rebuilt);
      codec.decode(states.back(), tick);
      ASSERT_EQ(codec.encode(), states.back()) << "seed " << seed << ", tick " << tick;
      for (RepeatableWorld& one : worlds) {
        draws.stream = seed + static_cast<std::uint64_t>(tick);
        step(one.world());
      }
      ASSERT_EQ(visible_state(rebuilt), visible_state(worlds[0].world())) << "seed " << seed << ", tick " << tick;
    }
  }
}

TEST(DeadEndFinder, agrees_with_a_walk_from_each_state) {
  std::mt19937 random{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat
  for (int graph = 0; graph < 300; ++graph) {
    constexpr std::uint32_t states = 8;
    std::vector<std::vector<std::uint32_t>> successors(states);
    std::vector<std::vector<AgentId>> staying(states + 1);  // The last state has not been expanded.
    DeadEndFinder finder;
    for (std::uint32_t state = 0; state < states; ++state) {
      for (auto left = 1 + random() % 2; left > 0; --left)
        successors[state].push_back(static_cast<std::uint32_t>(random() % (states + 1)));
      for (const AgentId agent : {AgentId{1}, AgentId{2}}) {
        if (random() % 4 != 0) staying[state].push_back(agent);
      }
      finder.add_state(successors[state], staying[state]);
    }
    const auto is_stuck = [&](std::uint32_t start, AgentId agent) {
      std::vector<std::uint32_t> reached{start};
      for (std::size_t next = 0; next < reached.size(); ++next) {
        if (std::count(staying[reached[next]].begin(), staying[reached[next]].end(), agent) == 0) return false;
        for (const std::uint32_t successor : successors[reached[next]]) {
          if (std::count(reached.begin(), reached.end(), successor) == 0) reached.push_back(successor);
        }
      }
      return true;
    };
    DeadEnd expected{0, {}};
    for (; expected.state < states && expected.agents.empty(); expected.state += expected.agents.empty() ? 1U : 0U) {
      for (const AgentId agent : {AgentId{1}, AgentId{2}}) {
        if (is_stuck(expected.state, agent)) expected.agents.push_back(agent);
      }
    }
    const DeadEnd found = finder.find().value_or(DeadEnd{states, {}});
    ASSERT_EQ(found.state, expected.state) << "graph " << graph;
    ASSERT_EQ(found.agents, expected.agents) << "graph " << graph;
  }
}

}  // namespace
}  // namespace stance::detail
