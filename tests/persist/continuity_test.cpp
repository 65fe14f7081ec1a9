// On random charts, no snapshot, save, reload or replay changes any later record.
#include <random>

#include "persist/support.hpp"
#include "stance/builder.hpp"
#include "support/random_world.hpp"
#include "world/world_runtime.hpp"

namespace stance::test {
namespace {

constexpr int last_tick = 36;

// A random world, and a game whose commands depend only on the tick and on the world.
class Continuity : public testing::TestWithParam<int> {
 protected:
  struct Moment {
    std::string records;  // of the tick that led here
    std::uint64_t hash = 0;
    std::vector<AgentId> rows;
    Snapshot snapshot;
  };

  template <class Check>
  void for_each_world(Check check) {
    const int crowd = GetParam();
    const std::uint32_t unsocial = crowd < 100 ? 24 : 4;
    const std::uint32_t basic = unsocial + unsocial / 2;
    for (seed = 1; seed <= basic + std::max(unsocial / 2, 4U) && !HasFailure(); ++seed) {
      SCOPED_TRACE("seed " + std::to_string(seed));
      has_all_features = seed > basic;
      random = random_world(seed, crowd,
                            {.plain = seed % 4 == 1,
                             .calm = seed % 2 == 0,
                             .social = has_all_features ? seed % 3 == 1 : seed > unsocial,
                             .shares = seed % 3 == 0,
                             .reuses = has_all_features && seed % 4 != 0,
                             .defers = has_all_features,
                             .timed = has_all_features && seed % 4 != 2});
      draft = read(random.sheets).value();
      chart = Builder<>{*draft, "actor"}.call("note", [](AgentId, int, float) {}).build().value();
      Watched first{{.rate = 10, .seed = seed}};
      first.world.load(*draft, {*chart}).value();
      moments.assign(last_tick + 1, {});
      for (Moment& moment : moments) {
        if (&moment != moments.data()) advance(first.world);
        moment = {first.take(), first.world.hash(), rows_of(first.world), {}};
        first.world.snapshot(moment.snapshot);
      }
      dice.seed(seed);
      check(first);
    }
  }

  void advance(World& world) const {
    std::mt19937 meddler{seed * 1000 + static_cast<std::uint32_t>(world.tick())};
    const std::vector<AgentId> all = world.agents();
    for (std::size_t count = meddler() % 5; count > 0; --count) {
      if (all.empty()) break;
      const AgentId id = all[meddler() % all.size()];
      switch (meddler() % 9) {
        case 0: all.size() > 4 && world.remove(id); break;
        case 1: world.spawn(*chart, "guest" + std::to_string(meddler() % 9), {.starts = {{"level", 5}}}); break;
        case 2: world.send(id, "Ping", {.after = 0.1 * static_cast<double>(meddler() % 9), .with = 2}); break;
        case 3: world.send("club", {"Ping", "Extra"}, {.after = meddler() % 2 == 0 ? 0.4 : 900, .from = id}); break;
        case 4: world.go(id, random.states[1 + meddler() % (random.states.size() - 1)].path); break;
        case 5: world.set(id, "alert", meddler() % 2 == 0); break;
        case 6: world.leave(id, "club") || world.join(id, "club"); break;
        case 7: world.cancel("Ping"); break;
        default: {
          const Columns columns = world.columns(*chart);
          const std::span<std::int32_t> levels = columns.write<std::int32_t>("level");
          for (std::size_t row = 0; row < levels.size(); ++row)
            levels[row] += columns.ids()[row].number % 3 == 0 ? 1 : 0;
        }
      }
    }
    if (has_all_features && !all.empty()) {
      const AgentId id = all[meddler() % all.size()];
      const double amount = 0.25 * static_cast<double>(meddler() % 6);
      switch (meddler() % 8) {
        case 0: world.freeze(id, amount); break;
        case 1: world.freeze("club", amount); break;
        case 2: world.set_timescale(id, amount); break;
        case 3: world.set_timescale("all", amount + 0.25); break;
        default: break;
      }
    }
    world.step();
  }

  std::vector<AgentId> rows_of(World& world) const {
    const std::span<const AgentId> ids = world.columns(*chart).ids();
    return {ids.begin(), ids.end()};
  }

  const Moment& moment_of(const World& world) const { return moments[static_cast<std::size_t>(world.tick())]; }
  const Moment& any_moment() { return moments[dice() % last_tick]; }

  void expect_the_same_future(Watched& run, int ticks = last_tick) {
    EXPECT_EQ(run.take(), "");
    ASSERT_EQ(run.world.hash(), moment_of(run.world).hash);
    while (run.world.tick() < last_tick && ticks-- > 0) {
      advance(run.world);
      ASSERT_EQ(run.take(), moment_of(run.world).records);
      ASSERT_EQ(run.world.hash(), moment_of(run.world).hash) << "tick " << run.world.tick();
    }
  }

  std::uint32_t seed = 0;
  bool has_all_features = false;
  std::mt19937 dice;
  RandomWorld random;
  std::optional<Draft> draft;
  std::optional<Chart<>> chart;
  std::vector<Moment> moments;
};

TEST_P(Continuity, RollingBackAnyDistanceChangesNothingNotEvenTheOrderOfRows) {
  for_each_world([&](Watched& first) {
    Watched other;
    for (int jump = 0; jump < 6; ++jump) {
      Watched& run = jump % 3 == 2 ? other : first;
      run.world.restore(any_moment().snapshot);
      expect_the_same_future(run, 9);
      EXPECT_EQ(rows_of(run.world), moment_of(run.world).rows);
    }
  });
}

TEST_P(Continuity, SavingAtAnyTickChangesNothing) {
  for_each_world([&](Watched& first) {
    Watched loaded;
    for (const Moment& moment : moments) {
      if (GetParam() >= 100 && dice() % 6 != 0) continue;
      first.world.restore(moment.snapshot);
      const Save save = Save::from_bytes(first.world.save().value().bytes()).value();
      const Changes changes =
          (loaded.world.tick() == 0 ? loaded.world.restore(save, *draft, {*chart}) : loaded.world.restore(save))
              .value();
      EXPECT_THAT(changes.lines, testing::IsEmpty());
      EXPECT_EQ(loaded.world.save().value().bytes(), save.bytes());
      expect_the_same_future(loaded, dice() % 12 == 0 ? last_tick : 2);
    }
  });
}

TEST_P(Continuity, ReloadingTheSameSheetsChangesNothing) {
  for_each_world([&](Watched& run) {
    run.world.restore(moments[0].snapshot);
    while (run.world.tick() < last_tick && !HasFailure()) {
      EXPECT_THAT(run.world.reload(*draft).value().lines, testing::IsEmpty());
      expect_the_same_future(run, 7);
    }
    run.world.restore(any_moment().snapshot);
    expect_the_same_future(run, 3);
  });
}

TEST_P(Continuity, TheHashIsTheSameHoweverAgentsAreStepped) {
  for_each_world([&](Watched& /*first*/) {
    const ParallelFor backwards = [](std::size_t count, const auto& task) {
      while (count-- > 0) task(count);
    };
    for (const detail::Batching batching : {detail::Batching::off, detail::Batching::best}) {
      World unobserved{{.rate = 10, .seed = seed, .parallel_for = backwards, .report = [](const Diagnostic&) {}}};
      detail::runtime_of(unobserved).batches.use(batching);
      unobserved.load(*draft, {*chart}).value();
      while (unobserved.tick() < last_tick) advance(unobserved);
      EXPECT_EQ(unobserved.hash(), moments.back().hash);
    }
  });
}

TEST_P(Continuity, AReplayGivesTheSameRun) {
  for_each_world([&](Watched& first) {
    first.world.restore(any_moment().snapshot);
    first.world.start_recording({.agents = seed % 3 != 0});
    expect_the_same_future(first);
    const Save recording = first.world.stop_recording().value();

    Watched second;
    second.world.load(*draft, {*chart}).value();
    second.take();
    Replay replay = Replay::start(second.world, recording).value();
    while (replay.step()) {
      // A spawn that was refused is not tried again.
      if (moment_of(second.world).records.find("cannot spawn") == std::string::npos) {
        EXPECT_EQ(second.log, moment_of(second.world).records);
      }
      second.take();
    }
    EXPECT_EQ(replay.divergence().value_or(Divergence{}).message, "");
    EXPECT_EQ(second.world.hash(), moments.back().hash);
  });
}

// Two random charts share some paths, but with other kinds and other children. That is the hardest edit to reload.
TEST_P(Continuity, AnyEditLeavesAgentsInALegalStateThatSavesAndRuns) {
  for_each_world([&](Watched& run) {
    run.world.restore(any_moment().snapshot);
    const RandomWorld edited = random_world(
        seed + 100, GetParam(),
        {.social = seed % 5 == 0, .reuses = has_all_features, .defers = has_all_features && seed % 2 == 0});
    run.world.reload(read(edited.sheets).value()).value();
    for (const AgentId id : run.world.agents()) {
      for (const RandomState& state : edited.states) {
        if (state.children.empty() || (!state.path.empty() && !run.world.in(id, state.path))) continue;
        const auto is_active = [&](const std::string& child) { return run.world.in(id, child); };
        EXPECT_EQ(std::count_if(state.children.begin(), state.children.end(), is_active),
                  state.kind == RandomState::Kind::parallel ? std::ssize(state.children) : 1);
      }
    }
    Watched copy;
    copy.world.restore(run.world.save().value(), read(edited.sheets).value()).value();
    run.take();
    for (int tick = 0; tick < 12; ++tick) {
      run.world.step();
      copy.world.step();
    }
    EXPECT_EQ(copy.take(), run.take());
  });
}

std::vector<AgentId> some_agents(const World& world, std::mt19937& dice) {
  std::vector<AgentId> agents = world.agents();
  std::erase_if(agents, [&](AgentId /*id*/) { return dice() % 3 != 0; });
  return agents;
}

// Letters that come back are delivered after the others of their tick, and a removed agent comes back as `none`. So
// this leaves out the moments at which either would happen.
TEST_P(Continuity, ExtractingAgentsAndInsertingThemAgainChangesNothing) {
  int compared = 0;
  for_each_world([&](Watched& run) {
    for (const Moment& moment : std::span{moments}.first(12)) {
      run.world.restore(moment.snapshot);
      const std::uint64_t pending = run.world.mail().pending;
      const bool has_removals = detail::runtime_of(run.world).agents.directory.last_id() > run.world.agents().size();
      const std::vector<AgentId> leaving = some_agents(run.world, dice);
      const Save save = run.world.extract(leaving).value();
      const bool took_mail = run.world.mail().pending < pending;
      ASSERT_EQ(run.world.insert(save).value(), leaving);
      ASSERT_EQ(run.world.mail().pending, pending);
      if (has_removals || took_mail || leaving.empty()) continue;
      ++compared;
      expect_the_same_future(run, 12);
    }
  });
  EXPECT_GT(compared, 5);
}

// A restored world has none of the caches, alarms and free ids that the moves may have left in a wrong state.
TEST_P(Continuity, AWorldThatExchangesAgentsGoesOnLikeItsSaveAndItsRecording) {
  for_each_world([&](Watched& /*first*/) {
    const auto options = [&](const char* zone) {
      return WorldOptions{.rate = 10, .seed = seed, .zone = zone, .forward = [](std::string_view, const Message&) {}};
    };
    Watched west{options("west")};
    Watched east{options("east")};
    Watched copy{options("")};
    west.world.load(*draft, {*chart}).value();
    east.world.load(*draft, {*chart}).value();
    east.world.extract(east.world.find("chief")).value();
    for (std::size_t ahead = dice() % 5; ahead > 0; --ahead) west.world.step();
    east.world.start_recording();
    for (int tick = 0; tick < 12; ++tick) {
      const Save eastward = west.world.extract(some_agents(west.world, dice)).value();
      west.world.insert(east.world.extract(some_agents(east.world, dice)).value()).value();
      east.world.insert(eastward).value();
      copy.world.restore(east.world.save().value(), *draft, {*chart}).value();
      ASSERT_EQ(copy.world.hash(), east.world.hash());
      east.take();
      copy.take();
      for (Watched* run : {&west, &east, &copy}) run->world.step();
      ASSERT_EQ(copy.world.hash(), east.world.hash());
      for (const AgentId id : east.world.agents()) ASSERT_EQ(east.world.find(east.world.name(id)), id);
    }
    Replay replay = Replay::start(copy.world, east.world.stop_recording().value(), {*chart}).value();
    while (replay.step()) continue;
    EXPECT_FALSE(replay.divergence());
    EXPECT_EQ(copy.world.hash(), east.world.hash());
  });
}

INSTANTIATE_TEST_SUITE_P(FewAndBatched, Continuity, testing::Values(3, 130));

}  // namespace
}  // namespace stance::test
