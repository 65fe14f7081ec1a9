// The bytes of a save: old ones open, and bad ones are refused.
#include <fstream>
#include <random>
#include <sstream>

#include "persist/repair_checksum.hpp"
#include "persist/sample.hpp"
#include "persist/support.hpp"

namespace stance::test {
namespace {

using testing::HasSubstr;

Save committed(const std::string& name) {
  std::ostringstream bytes;
  bytes << std::ifstream{STANCE_SOURCE_DIR "/tests/data/" + name, std::ios::binary}.rdbuf();
  return Save::from_bytes(bytes.str(), name).value();
}

Observer hearing(std::string& speech) {
  return [&speech](const Record& record) {
    if (record.type == Record::Type::say)
      speech += "@" + std::to_string(record.tick) + " " + std::string{record.text} + " ";
  };
}

std::string future_of(World& world) {
  std::string speech;
  const ObserverId observer = world.observe(hearing(speech));
  for (int tick = 0; tick < 15; ++tick) world.step();
  world.forget(observer);
  return speech;
}

TEST(Version1, AWorldOpensWhole) {
  sample::Game played;
  played.play_opening();
  sample::Game loaded;
  EXPECT_THAT(loaded.world.restore(committed("version-1/world.save")).value().lines, testing::IsEmpty());
  EXPECT_EQ(loaded.world.hash(), played.world.hash());
  const std::string future = future_of(played.world);
  EXPECT_THAT(future, HasSubstr("@7 shot -4 4 @8 down @8 pressed 1 @9 cue"));
  EXPECT_EQ(future_of(loaded.world), future);
}

TEST(Version1, AMachineOpensWhole) {
  sample::Archer archer;
  Machine<sample::Archer> machine;
  std::string speech;
  machine.observe(hearing(speech));
  machine.restore(archer, committed("version-1/machine.save"), sample::chart(), sample::machine_options()).value();
  for (int tick = 0; tick < 10; ++tick) machine.tick(archer);
  EXPECT_EQ(speech, "@7 shot -4 4 @11 aimed ");
  EXPECT_EQ(machine.current(), "Rest");
}

TEST(Version1, ARecordingPlaysWhole) {
  sample::Game game;
  Replay replay = Replay::start(game.world, committed("version-1/recording.save"), game.roles).value();
  while (replay.step()) continue;
  EXPECT_FALSE(replay.divergence());
  EXPECT_EQ(game.world.tick(), 5);
}

Draft version_2_sheet(const std::string& file) {
  std::ostringstream text;
  text << std::ifstream{STANCE_SOURCE_DIR "/tests/data/version-2/" + file}.rdbuf();
  return read_sheets({{file, text.str()}}).value();
}

Draft nest() { return version_2_sheet("nest.csv"); }

// The save has shared variables, newcomers, a removed agent, mail with fields, and requests that wait.
TEST(Version2, AWorldOpensWhole) {
  Watched loaded;
  EXPECT_THAT(loaded.world.restore(committed("version-2/world.save"), nest()).value().lines, testing::IsEmpty());
  EXPECT_EQ(loaded.world.save().value().bytes(), committed("version-2/world.save").bytes());
  EXPECT_EQ(future_of(loaded.world), "@5 ants#3 #1 1.5 true ");
  EXPECT_EQ(loaded.world.get<int>("gold"), 26);
  EXPECT_EQ(loaded.world.get<std::string_view>("weather"), "rain");
  EXPECT_EQ(loaded.world.name(loaded.world.agents("workers").back()), "ants#73");
}

TEST(Version2, ARecordingPlaysWhole) {
  Watched watched;
  watched.world.load(nest()).value();
  Replay replay = Replay::start(watched.world, committed("version-2/recording.save")).value();
  while (replay.step()) continue;
  EXPECT_FALSE(replay.divergence());
  EXPECT_EQ(watched.world.save().value().bytes(), committed("version-2/world.save").bytes());
}

// The save has kept messages, with fields and with a time, and clocks that are frozen, slow and fast.
TEST(Version2, AWorldWithKeptMessagesAndClocksOpensWhole) {
  const Save save = committed("version-2/stall-world.save");
  Watched loaded;
  EXPECT_THAT(loaded.world.restore(save, version_2_sheet("stall.csv")).value().lines, testing::IsEmpty());
  EXPECT_EQ(loaded.world.save().value().bytes(), save.bytes());
  EXPECT_EQ(future_of(loaded.world), "@5 pair#2 2 1.5 @9 ann 2 1.5 @9 ann waves @11 pair#1 2 1.5 ");
}

TEST(Version2, ARecordingThatChangesClocksPlaysWhole) {
  Watched watched;
  watched.world.load(version_2_sheet("stall.csv")).value();
  Replay replay = Replay::start(watched.world, committed("version-2/stall-recording.save")).value();
  while (replay.step()) continue;
  EXPECT_FALSE(replay.divergence());
  EXPECT_EQ(watched.world.save().value().bytes(), committed("version-2/stall-world.save").bytes());
}

TEST(Version2, AZoneWithRemoteAgentsOpensWhole) {
  const Save save = committed("version-2/zone-world.save");
  Watched west;
  west.world.restore(save, version_2_sheet("pen.csv")).value();
  EXPECT_EQ(west.world.save().value().bytes(), save.bytes());
  const AgentId away = west.world.get<AgentId>(west.world.find("ram"), "friend").value();
  EXPECT_EQ(west.world.name(away), "ewes#3@west");
  EXPECT_EQ(west.world.insert(committed("version-2/agents.save")).value().at(1), away);
}

TEST(Version2, ExtractedAgentsAndALetterOpenWhole) {
  Watched east{{.rate = 10, .zone = "east"}};
  east.world.add_chart(Builder<>{version_2_sheet("pen.csv")}.build().value());
  east.world.insert(committed("version-2/agents.save")).value();
  east.world.insert(committed("version-2/letter.save")).value();
  EXPECT_EQ(future_of(east.world),
            "@0 ewes#3@west meets ewes#3@west by ram @2 ewes#1@west meets ram by ram "
            "@4 ewes#1@west misses ram @4 ewes#3@west misses ewes#1@west ");
}

TEST(Version2, ARecordingOfAZonePlaysWhole) {
  Watched east;
  east.world.load(version_2_sheet("pen.csv")).value();
  Replay replay = Replay::start(east.world, committed("version-2/zone-recording.save")).value();
  while (replay.step()) continue;
  EXPECT_FALSE(replay.divergence());
  EXPECT_EQ(east.world.tick(), 2);
  EXPECT_TRUE(east.world.find("ewes#3@west"));
}

TEST(Version2, ARecordingOfAMachinePlaysWholeAndEndsAtItsSave) {
  sample::Archer owner;
  const Chart<sample::Archer> chart = Builder<sample::Archer>{version_2_sheet("stall.csv")}.build().value();
  Machine<sample::Archer> played;
  Replay replay =
      Replay::start(played, owner, committed("version-2/machine-recording.save"), chart, {.rate = 10}).value();
  while (replay.step()) continue;
  EXPECT_FALSE(replay.divergence());
  Machine<sample::Archer> restored;
  restored.restore(owner, committed("version-2/machine.save"), chart, {.rate = 10}).value();
  EXPECT_EQ(restored.hash(owner), played.hash(owner));
}

TEST(Version2, DamageUnderAGoodChecksumIsRefusedOrRuns) {
  const std::string good = committed("version-2/world.save").bytes();
  const Draft draft = nest();
  std::mt19937 dice{1};
  int refused = 0;
  for (int attempt = 0; attempt < 200; ++attempt) {
    std::string bytes = good;
    bytes[bytes.size() - 5 - dice() % (attempt % 2 == 0 ? 50 : 350)] =
        static_cast<char>(dice() % 2 == 0 ? dice() : dice() % 4);
    repair_checksum(bytes);
    World world{{.rate = 10, .max_agents = 500, .report = [](const Diagnostic&) {}}};
    refused += world.restore(Save::from_bytes(bytes).value(), draft) ? 0 : 1;
    for (int tick = 0; tick < 3; ++tick) world.step();
    EXPECT_TRUE(world.save());
  }
  EXPECT_GT(refused, 30);
}

TEST(SaveBytes, EveryCutAndEveryFlippedBitIsRefused) {
  const std::string bytes = committed("version-1/world.save").bytes();
  for (std::size_t size = 1; size < bytes.size(); ++size) {
    ASSERT_THAT(refusal(Save::from_bytes(bytes.substr(0, size))), HasSubstr("cut short"));
    std::string damaged = bytes;
    damaged[size] = static_cast<char>(damaged[size] ^ 1 << size % 8);
    ASSERT_FALSE(Save::from_bytes(damaged)) << size;
  }
  EXPECT_THAT(refusal(Save::from_bytes("")), HasSubstr("empty"));
  EXPECT_THAT(refusal(Save::from_bytes(bytes + "\n")), HasSubstr("damaged"));
  EXPECT_EQ(to_string(Save::from_bytes("state,to", "a.csv").diagnostics()),
            "a.csv: error: this is not a Stance save\n");
}

TEST(SaveBytes, ANewerOneIsRefused) {
  std::string bytes = committed("version-1/world.save").bytes();
  bytes[8] = 3;
  repair_checksum(bytes);
  EXPECT_EQ(refusal(Save::from_bytes(bytes)),
            "this save is from a newer Stance: its format is version 3, and this one reads up to 2");
}

TEST(SaveBytes, DamageUnderAGoodChecksumIsRefusedWholeOrRuns) {
  const Save good = committed("version-1/world.save");
  std::mt19937 dice{1};
  sample::Game game;
  int refused = 0;
  for (int attempt = 0; attempt < 600; ++attempt) {
    game.world.restore(good, game.roles).value();
    const std::uint64_t before = game.world.hash();
    std::string bytes = good.bytes();
    bytes[40 + dice() % (bytes.size() - 44)] = static_cast<char>(dice() % 2 == 0 ? dice() : dice() % 4);
    repair_checksum(bytes);
    if (game.world.restore(Save::from_bytes(bytes).value(), game.roles)) {
      future_of(game.world);
    } else {
      ++refused;
      ASSERT_EQ(game.world.hash(), before);
    }
  }
  EXPECT_GT(refused, 100);
}

TEST(SaveBytes, OneForSomethingElseIsRefused) {
  Play play{"A\nB\n\nagent|chart\nann|hero"};
  const Save save = play.world().save().value();
  const auto refusal_by = [&](const BarSheets& sheets, WorldOptions options = {.rate = 10}) {
    World world{std::move(options)};
    const std::string reason = refusal(world.restore(save, read(sheets).value()));
    EXPECT_TRUE(world.agents().empty());
    return reason;
  };
  EXPECT_THAT(refusal_by({{"miner.csv", "state|to\nA"}}), HasSubstr("another world: there is no chart 'hero'"));
  EXPECT_THAT(refusal_by(hero("X\nY\n\nagent|chart\nann|hero")), HasSubstr("no state or variable in common"));
  EXPECT_THAT(refusal_by(hero("A\n\nagent|chart\nbob|hero")), HasSubstr("none of its agents, such as 'ann'"));
  EXPECT_THAT(refusal_by(hero("A"), {.rate = 1.25}), HasSubstr("rate of 10 ticks a second, and cannot go on at 1.25"));
  EXPECT_THAT(refusal_by(hero("A"), {.rate = 10, .max_agents = 0}), HasSubstr("max_agents"));
  EXPECT_EQ(refusal(play.world().restore(committed("version-1/machine.save"))),
            "this is a saved machine, not a saved world");
}

TEST(SaveBytes, KeepsIdsThatHaveComeAndGone) {
  const Chart<> chart = Builder<>{"mote"}.state("A").build().value();
  World world;
  for (std::uint32_t number = 1; number <= 2047; ++number) {
    const AgentId id = world.spawn(chart);
    if (number != 5 && number != 1536) world.remove(id);
  }
  World loaded;
  loaded.restore(world.save().value(), {chart}).value();
  EXPECT_EQ(loaded.agents(), (std::vector<AgentId>{{5}, {1536}}));
  EXPECT_TRUE(loaded.remove({1536}));
  EXPECT_EQ(loaded.spawn(chart), AgentId{2048});
}

TEST(SaveBytes, AHaltedWorldStaysHalted) {
  Play play{"A|enter||send X after 1s; send X after 1s\n\nagent|chart|count\nmob|hero|3",
            {.rate = 10, .max_letters = 1}};
  const std::uint64_t before = play.world().hash();
  play.world().restore(play.world().save().value()).value();
  EXPECT_TRUE(play.world().halted());
  EXPECT_EQ(play.world().hash(), before);
}

}  // namespace
}  // namespace stance::test
