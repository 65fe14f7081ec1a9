// Batches give the same results as stepping one agent at a time.
#include <gmock/gmock.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <random>

#include "stance/builder.hpp"
#include "stance/tracer.hpp"
#include "support/random_world.hpp"
#include "world/world_runtime.hpp"

namespace stance::test {
namespace {

using detail::Batching;

enum class Listening { nothing, changes, all };

std::string show(const Value& value) {
  if (const auto* real = std::get_if<float>(&value)) {
    return std::isnan(*real) ? "nan" : "f" + std::to_string(std::bit_cast<std::uint32_t>(*real));
  }
  if (const auto* agent = std::get_if<AgentId>(&value)) return "#" + std::to_string(agent->number);
  if (const auto* text = std::get_if<std::string_view>(&value)) return std::string{*text};
  return std::to_string(std::holds_alternative<bool>(value) ? int{std::get<bool>(value)}
                                                            : std::get<std::int32_t>(value));
}

// Tasks may run in any order, so this stands in for any number of threads.
void backwards(std::size_t count, const std::function<void(std::size_t)>& task) {
  while (count-- > 0) task(count);
}

// A game that changes a world at random, in the same way for one seed, and logs all that it can see.
class Game {
 public:
  Game(const BarSheets& sheets, std::uint32_t seed, Batching batching, Listening listening,
       WorldOptions options = {.rate = 10})
      : random_(seed), world_(with_reports(std::move(options))) {
    detail::runtime_of(world_).batches.use(batching);
    const Observer observer = [this](const Record& record) { note(record); };
    if (listening == Listening::all) world_.observe(observer);
    if (listening == Listening::changes) world_.on_change(observer);
    const Draft draft = read(sheets).value();
    const auto call = [this](AgentId id, int a, float b) { log_.push_back("call " + show(id) + show(a) + show(b)); };
    chart_ = Builder<>{draft, "actor"}.call("note", call).build().value();
    world_.load(draft, {*chart_}).value();
  }

  World& world() { return world_; }

  std::vector<std::string> step() {
    world_.step();
    for (const AgentId id : world_.agents()) log_.push_back(describe(id));
    for (const Variable& shared : world_.variables()) log_.push_back(show(shared.value));
    const MailCounts mail = world_.mail();
    log_.push_back("mail " + std::to_string(mail.pending) + " " + std::to_string(mail.delivered) + " " +
                   std::to_string(mail.undeliverable));
    return std::exchange(log_, {});
  }

  void make_random_changes(const std::vector<RandomState>& states, bool with_owners) {
    for (std::size_t count = random_() % 12; count > 0; --count) {
      const AgentId id = random_agent();
      switch (random_() % 7) {
        case 0: world_.remove(id); break;
        case 1: world_.spawn(*chart_, {}, {.starts = {{"level", static_cast<int>(random_() % 99)}}}); break;
        case 2: world_.send(id, "Ping", {.after = 0.1 * static_cast<double>(random_() % 3), .with = 2}); break;
        case 3: is_actor(id) && world_.go(id, states[1 + random_() % (states.size() - 1)].path); break;
        case 4: is_actor(id) && world_.set(id, "alert", random_() % 2 == 0); break;
        default: is_actor(id) && world_.set(id, "fuel", 3); break;
      }
    }
    if (random_() % 16 == 0) write_a_column();
    if (with_owners && random_() % 10 == 0) {
      world_.attach(probe_, *this);
      for (int count = 0; count < 70; ++count) world_.spawn(*chart_, {}, {.starts = {{"level", count}}});
    }
  }

  // With `is_alike`, all agents keep one time scale between them.
  void change_clocks_at_random(bool is_alike) {
    constexpr std::array scales{1.0, 1.0, 0.5, 0.3, 2.0, 7.5, 0.0};
    const double scale = scales[random_() % scales.size()];
    const double time = 0.1 * static_cast<double>(random_() % 5);
    if (random_() % 2 == 0) return;
    switch (random_() % (is_alike ? 2 : 6)) {
      case 0: world_.set_timescale("all", scale); break;
      case 1: world_.freeze("all", time); break;
      case 2: world_.set_timescale(random_agent(), scale); break;
      case 3: world_.set(random_agent(), "timescale", scale); break;
      case 4: world_.freeze(random_agent(), time); break;
      default:
        for (const AgentId id : world_.agents()) world_.set_timescale(id, scales[random_() % scales.size()]);
    }
  }

 private:
  WorldOptions with_reports(WorldOptions options) {
    options.report = [this](const Diagnostic& diagnostic) { log_.push_back(diagnostic.message); };
    return options;
  }

  AgentId random_agent() {
    const std::vector<AgentId> all = world_.agents();
    return all[random_() % all.size()];
  }
  bool is_actor(AgentId id) { return world_.get<int>(id, "fuel").has_value(); }

  void write_a_column() {
    const Columns columns = world_.columns(*chart_);
    const std::span<std::int32_t> hits = columns.write<std::int32_t>("hits");
    for (std::size_t row = 0; row < hits.size(); ++row) hits[row] += static_cast<int>(columns.ids()[row].number % 3);
  }

  // In the middle of a tick, an owned agent sees who has ticked already, and writes to some who have not.
  void probe() {
    const AgentId id = random_agent();
    log_.push_back("spied " + describe(id));
    if (is_actor(id)) world_.set(id, "hits", static_cast<int>(random_() % 4));
  }

  std::string describe(AgentId id) {
    std::string text = show(id) + " status " + std::to_string(static_cast<int>(world_.status(id)));
    for (const std::string_view state : world_.states(id)) text.append(" ").append(state);
    for (const Variable& variable : world_.variables(id)) text.append(" ").append(show(variable.value));
    return text;
  }

  void note(const Record& record) {
    std::string text =
        std::to_string(record.tick) + show(record.agent) + " " + std::to_string(static_cast<int>(record.type));
    for (const std::string_view part : {record.state, record.previous, record.text, record.name})
      text.append(" ").append(part);
    for (const Value& argument : record.args) text += show(argument);
    if (record.message != nullptr) text += record.message->events()[0].name() + show(record.message->sender());
    log_.push_back(std::move(text));
  }

  std::mt19937 random_;
  std::vector<std::string> log_;
  World world_;
  std::optional<Chart<>> chart_;
  Chart<Game> probe_ = Builder<Game>{"spy"}.state("Spy", {.update = &Game::probe}).build().value();
};

testing::AssertionResult same(const std::vector<std::string>& alone, const std::vector<std::string>& batched) {
  const auto [a, b] = std::mismatch(alone.begin(), alone.end(), batched.begin(), batched.end());
  if (a == alone.end() && b == batched.end()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "alone:   " << (a == alone.end() ? "nothing" : *a)
                                     << "\nbatched: " << (b == batched.end() ? "nothing" : *b);
}

void expect_same_run(const BarSheets& sheets, int ticks, Listening listening,
                     const WorldOptions& options = {.rate = 10}) {
  Game alone{sheets, 0, Batching::off, listening, options};
  Game batched{sheets, 0, Batching::best, listening, options};
  for (int tick = 1; tick <= ticks; ++tick) ASSERT_TRUE(same(alone.step(), batched.step())) << "at tick " << tick;
}

TEST(Batch, random_charts_run_as_one_agent_at_a_time) {
  for (std::uint32_t seed = 0; seed < seeds_to_try(32); ++seed) {
    const RandomWorld world = random_world(seed, 130,
                                           {.plain = seed % 4 != 0,
                                            .calm = seed % 8 >= 4,
                                            .social = seed % 32 >= 24,
                                            .shares = seed % 32 == 31,
                                            .quiet = seed % 6 == 3});
    const Listening listening = seed % 3 != 0   ? Listening::nothing
                                : seed % 9 == 3 ? Listening::changes
                                                : Listening::all;
    Game alone{world.sheets, seed, Batching::off, listening};
    Game portable{world.sheets, seed, Batching::portable, listening, {.rate = 10, .parallel_for = backwards}};
    Game best{world.sheets, seed, seed % 2 == 0 ? Batching::best : Batching::avx2, listening};
    for (int tick = 1; tick <= 40; ++tick) {
      for (Game* game : {&alone, &portable, &best}) game->make_random_changes(world.states, seed % 5 == 0);
      const std::vector<std::string> expected = alone.step();
      ASSERT_TRUE(same(expected, portable.step())) << "seed " << seed << ", tick " << tick << "\n"
                                                   << world.sheets[0].text;
      ASSERT_TRUE(same(expected, best.step())) << "seed " << seed << ", tick " << tick;
    }
  }
}

TEST(Batch, random_charts_with_reuse_and_timing_run_as_one_agent_at_a_time) {
  for (std::uint32_t seed = 0; seed < seeds_to_try(32); ++seed) {
    const RandomWorld world = random_world(seed, 130,
                                           {.plain = seed % 5 != 0,
                                            .calm = seed % 2 == 0,
                                            .social = seed % 7 == 6,
                                            .reuses = seed % 3 != 0,
                                            .defers = seed % 8 >= 4,
                                            .timed = seed % 4 == 3 || seed % 16 == 2});
    const Listening listening = seed % 5 == 1 ? Listening::all : Listening::nothing;
    const bool is_alike = seed % 4 < 2;
    Game alone{world.sheets, seed, Batching::off, listening};
    Game batched{world.sheets,
                 seed,
                 seed % 3 == 1 ? Batching::portable : Batching::best,
                 listening,
                 {.rate = 10, .parallel_for = backwards}};
    for (int tick = 1; tick <= 40; ++tick) {
      for (Game* game : {&alone, &batched}) {
        // A spawn would bring a clock that differs from the others.
        if (!is_alike || tick > 30) game->make_random_changes(world.states, seed % 5 == 0);
        game->change_clocks_at_random(is_alike);
      }
      ASSERT_TRUE(same(alone.step(), batched.step())) << "seed " << seed << ", tick " << tick;
      ASSERT_EQ(alone.world().hash(), batched.world().hash()) << "seed " << seed << ", tick " << tick;
    }
  }
}

BarSheets crowd_of(int count, const std::string& rows) {
  return {{"actor.csv", "state | on | if | do | to\n" + rows + "\n\nvariable | start\nn | index\nseen | 0\n\n" +
                            "agent | chart | count\nmob | actor | " + std::to_string(count)}};
}

TEST(Batch, a_sleeper_wakes_on_time_from_a_wait_longer_than_the_wheel) {
  Play play{crowd_of(100, "Wait | after (4090 + n) ticks | | seen = 1 | Up\nUp")};
  for (int tick = 1; tick <= 4100; ++tick) play.world().step();
  EXPECT_EQ(play.states("mob#10"), "Up");
  EXPECT_EQ(play.states("mob#11"), "Wait");
}

TEST(Batch, sleepers_wake_on_time_when_the_game_changes_their_clocks) {
  const BarSheets sheets = crowd_of(
      150,
      "A | after (3 + n % 37) ticks || seen += 1 | B\nB | every 1.3s | seen % 2 == 0 | seen += 1\n | after 2s ||| A");
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    Game alone{sheets, seed, Batching::off, Listening::nothing};
    Game batched{sheets, seed, Batching::best, Listening::nothing};
    for (int tick = 1; tick <= 120; ++tick) {
      for (Game* game : {&alone, &batched}) {
        if (tick % (seed < 2 ? 1 : 5) == 0) game->change_clocks_at_random(seed % 2 == 0);
      }
      ASSERT_TRUE(same(alone.step(), batched.step())) << "seed " << seed << ", tick " << tick;
    }
  }
}

TEST(Batch, a_write_wakes_a_sleeper) {
  Play play{crowd_of(200, "Wait | | seen > 0 | | Up\nUp")};
  play.step(3);
  play.world().set(play.world().find("mob#7"), "seen", 1);
  EXPECT_EQ(play.step(), "@4 mob#7:-Wait mob#7:+Up");
  const Columns columns = play.world().columns("actor");
  const std::span<std::int32_t> seen = columns.write<std::int32_t>("seen");
  for (std::size_t row = 0; row < seen.size(); ++row) seen[row] = columns.ids()[row].number == 9 ? 1 : 0;
  EXPECT_EQ(play.step(), "@5 mob#9:-Wait mob#9:+Up");
}

TEST(Batch, many_states_share_buckets) {
  std::string rows;
  for (int state = 0; state < 300; ++state) {
    const std::string next = "S" + std::to_string((state * 7 + 1) % 300);
    rows += "S" + std::to_string(state) + " | tick | (n + seen) % 5 == 0 | seen += 1 | " + next +
            "\n | tick | | seen += n % 3 |\n";
  }
  expect_same_run(crowd_of(300, rows), 30, Listening::nothing);
}

TEST(Batch, agents_that_never_settle_are_stopped_as_they_are_alone) {
  const std::string rows =
      "* | tick | | seen += 1 |\nA | | seen == 2 and n % 2 == 0 | note(n, 0) | B\nB | | | note(n, 1) | A\n | tick | | "
      "n += 1 |";
  expect_same_run(crowd_of(300, rows), 3, Listening::nothing);
}

TEST(Batch, a_crowd_that_never_settles_ends_as_its_agents_do_alone) {
  for (const char* rows : {"A ||| seen += 1 | B\nB |||| A", "A ||| n += 3 | B\nB || n < 1650 || A",
                           "A | enter || raise Go |\n | Go || seen += 1 | A",
                           "A | tick ||| B\nB ||| seen += 1 | C\nC | after 1s ||| A\n |||| B",
                           "A ||| n += 1 | B\nB || n % 1000 == 980 | raise Go | C\n |||| A\nC | Go ||| B"}) {
    Game alone{crowd_of(70, rows), 0, Batching::off, Listening::nothing};
    Game batched{crowd_of(70, rows), 0, Batching::best, Listening::nothing};
    EXPECT_TRUE(same(alone.step(), batched.step())) << rows;
    EXPECT_EQ(alone.world().hash(), batched.world().hash()) << rows;
  }
  expect_same_run(crowd_of(140, "A | tick ||| B\nB ||| seen += 1 | C\nC |||| B"), 2, Listening::nothing);
}

// The part of a trace that holds the timelines and the mail.
std::string timelines_of(const Tracer& tracer) {
  const std::string json = tracer.json();
  return json.substr(json.find(R"("agents":[)"));
}

TEST(Batch, goes_on_while_a_few_agents_of_a_large_world_are_traced) {
  for (const char* rows :
       {"A | tick | n % 9 == seen % 9 | send Ping after 0.2s | B\n* | tick || seen += 1 |\nB | Ping ||| A",
        "A | after (1 + n % 5) ticks || seen += 1; send Ping to friend | A\n | Ping || seen *= 2 |"}) {
    BarSheets sheets = crowd_of(5001, rows);
    sheets[0].text += "\nfriend | actor |";
    std::array<World, 2> worlds{World{{.rate = 10}}, World{{.rate = 10}}};
    const std::vector<std::string> follow{"mob#7", "mob#4000"};
    const std::array tracers{Tracer{{.follow = follow}}, Tracer{{.follow = follow, .counts_all = true}}};
    for (std::size_t index = 0; index < 2; ++index) {
      worlds[index].observe(tracers[index]);
      worlds[index].load(read(sheets).value()).value();
      for (int tick = 0; tick < 12; ++tick) worlds[index].step();
    }
    EXPECT_FALSE(detail::runtime_of(worlds[0]).batches.is_idle());
    EXPECT_EQ(worlds[0].hash(), worlds[1].hash());
    EXPECT_EQ(timelines_of(tracers[0]), timelines_of(tracers[1]));
    EXPECT_THAT(tracers[0].json(), testing::HasSubstr("cover only those that were followed"));
    EXPECT_THAT(tracers[1].json(), testing::HasSubstr("counts of rows cover all"));
  }
}

TEST(Batch, reading_the_world_changes_only_the_agents_whose_row_fires) {
  expect_same_run(crowd_of(150, "A | tick | n > 5 | seen = count(mob) |"), 2, Listening::nothing);
}

TEST(Batch, letters_are_read_together_as_they_are_alone) {
  const std::string first = "A | enter || send Ping after (1 + n % 3) ticks |\n";
  const WorldOptions options{.rate = 10, .max_letters = 2000};
  for (const char* rows : {
           " | Ping || seen += 1; send Ping after (1 + (n + seen) % 4) ticks |",
           " | Ping | n % 2 == 0 | send Pong with n |\n | Ping || send Ping after 1 tick |\n | Pong || seen += value |",
           " | Ping | chance(0.5) | note(n, seen) | B\n* | Ping || send Ping after 1 tick |\nB | after 2 ticks ||| A",
           " | Ping || seen += 1; raise Go; send Ping after 1 tick |\n | Go | seen % 3 == 0 || B\nB || seen > 5 || A",
           " | Ping || send Pong; send Pong after 0.1s; send Ping after 0.2s |\n | Pong || seen += 1; cancel Pong |",
           " | Ping || send Pong to friend; friend = self |\n | Pong || seen += 1; send Ping to sender after 1 tick |",
           " | Ping || seen += 3; send Ping after 1 tick | B\nB || seen % 2 == 1 | seen += 1 | A\n | Ping ||| A",
           " | Ping ||| B: 1, C: 2\nB | enter || send Ping after 1 tick |\n | Ping ||| back\nC | Ping ||| A",
           " | Ping | n % 70 == 0 || B\n | Ping || send Ping after 1 tick |\nB |||| C\nC |||| B",
           " | Ping || send Ping after 1 tick; send Ping after 2 ticks; seen += 1 |",
       }) {
    SCOPED_TRACE(rows);
    BarSheets sheets = crowd_of(150, first + rows);
    sheets[0].text += "\n\nvariable | type | start\nfriend | agent | self";
    for (const Listening listening : {Listening::nothing, Listening::changes})
      expect_same_run(sheets, 12, listening, options);

    Game alone{sheets, 0, Batching::off, Listening::nothing, options};
    Game batched{sheets, 0, Batching::best, Listening::nothing, options};
    for (Game* game : {&alone, &batched}) game->world().freeze("all", 1);
    for (int tick = 1; tick <= 3; ++tick) ASSERT_TRUE(same(alone.step(), batched.step())) << "frozen, at tick " << tick;
  }
}

TEST(Batch, a_newcomer_reads_its_letter_on_its_own_clock) {
  const BarSheets sheets = crowd_of(200, "Idle | Ping || seen = floor(10 * elapsed) |");
  Game alone{sheets, 0, Batching::off, Listening::nothing};
  Game batched{sheets, 0, Batching::best, Listening::nothing};
  for (Game* game : {&alone, &batched}) {
    World& world = game->world();
    world.set_timescale("mob", 0.5);
    for (int tick = 0; tick < 20; ++tick) world.step();
    world.send(world.spawn("mob"), "Ping");
    for (std::uint32_t id = 1; id <= 20; ++id) world.send(AgentId{id}, "Ping");
    world.deliver();
  }
  EXPECT_TRUE(same(alone.step(), batched.step()));
}

TEST(Batch, a_mail_storm_halts_at_the_same_letter) {
  expect_same_run(crowd_of(300, "A | tick | | seen += 1; send Ping after 9s |"), 5, Listening::all,
                  {.rate = 10, .max_letters = 1000});
}

TEST(Columns, rows_follow_the_ids) {
  Play play{crowd_of(300, "A | tick | n % 3 == 0 | seen = n * 2 | B\nB")};
  play.step(2);
  World& world = play.world();
  const Columns columns = world.columns("actor");
  ASSERT_EQ(columns.ids().size(), 300U);
  for (std::size_t row = 0; row < 300; ++row) {
    const AgentId id = columns.ids()[row];
    EXPECT_EQ(columns.read<std::int32_t>("seen")[row], world.get<int>(id, "seen"));
    EXPECT_EQ(columns.state_path(columns.states()[row]), world.current(id));
    EXPECT_EQ(columns.states()[row] == columns.state_number("B"), id.number % 3 == 0);
  }
  EXPECT_TRUE(columns.states(1).empty());
}

TEST(Columns, wrong_names_and_types_are_reported) {
  Play play{crowd_of(2, "A")};
  EXPECT_TRUE(play.world().columns("actr").ids().empty());
  EXPECT_TRUE(play.world().columns("actor").read<float>("seen").empty());
  EXPECT_TRUE(play.world().columns("actor").write<std::int32_t>("sean").empty());
  EXPECT_EQ(to_string(play.reports()),
            "error: no chart without an owner is called 'actr'; did you mean 'actor'?\n"
            "error: in the chart 'actor': 'seen' is an int, not a float\n"
            "error: in the chart 'actor': unknown variable 'sean'; did you mean 'seen'?\n");
}

}  // namespace
}  // namespace stance::test
