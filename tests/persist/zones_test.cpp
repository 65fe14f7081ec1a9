// Agents and letters that move from one world to another.
#include <random>

#include "persist/repair_checksum.hpp"
#include "persist/sample.hpp"
#include "persist/support.hpp"
#include "stance/tracer.hpp"
#include "world/world_runtime.hpp"

namespace stance::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string pet_rows = R"(
state | on | do | to
Nap | after 1s | say "awake {random(0, 999)}" | Play
Nap | Ball | | defer
Play | Ball | say "ball from {sender}" |
* | Hello | say "hello {value} from {sender}"; friend = sender |
* | Write | send Hello to friend after 0.2s with 7 |
* | Meet | say "meet {value.who} at {value.place}" |
* | Point | say "see {value}" |
* | Stop | cancel Hello |

variable | type | start
friend | agent |
age | int | index

event | type
Hello | int
Meet | place: float, who: agent
Point | agent
Ball |
Write |
Stop |
)";

/// A world that keeps the letters for other worlds, and what its agents say.
struct Border {
  explicit Border(const std::string& agents, std::string zone = {}, const std::string& rows = pet_rows,
                  WorldOptions options = {.rate = 10})
      : world{with_hooks(std::move(options), std::move(zone))} {
    world.load(read({{"pet.csv", rows + "\nagent | chart | count\n" + agents}}).value()).value();
    world.observe([this](const Record& record) {
      if (record.type == Record::Type::say) said.push_back(world.name(record.agent) + ": " + std::string{record.text});
    });
  }

  WorldOptions with_hooks(WorldOptions options, std::string zone) {
    options.zone = std::move(zone);
    options.report = [](const Diagnostic& diagnostic) { ADD_FAILURE() << diagnostic.message; };
    options.forward = [this](std::string_view to, const Message& message) {
      outbox.push_back(world.save_letter(to, message).value());
    };
    return options;
  }

  std::vector<std::string> step(int ticks) {
    while (ticks-- > 0) world.step();
    return std::exchange(said, {});
  }

  Save extract(std::string_view name) { return world.extract(world.find(name)).value(); }
  AgentId insert(const Save& save) { return world.insert(save).value().at(0); }
  void act(std::string_view agent, std::string_view action) { world.input({.agent = agent, .action = action}).value(); }
  std::string friend_of(std::string_view name) const {
    return world.name(world.get<AgentId>(world.find(name), "friend").value());
  }

  World world;
  std::vector<Save> outbox;
  std::vector<std::string> said;
};

const std::string nobody = "pups | pet | 0";
const std::string two_pets = "ann | pet |\nbob | pet |\npups | pet | 2";

TEST(Zones, AnAgentGoesOnWithItsTimersKeptMessagesRandomStreamAndMailWhateverTheTick) {
  const auto start = [](Border& home) {
    home.step(4);
    home.world.send("ann", "Ball", {.from = home.world.find("bob")});
    home.world.deliver();
    home.world.send("ann", "Hello", {.after = 0.9, .with = 3});
    home.world.send("ann", "Hello", {.after = 500, .with = 4});
    home.world.freeze("ann", 0.2);
    for (const char* other : {"bob", "pups#1", "pups#2"}) home.extract(other);
  };
  for (const int ticks_there : {0, 2, 4, 50}) {
    Border stays{two_pets};
    Border home{two_pets};
    Border away{nobody, {}, pet_rows, {.rate = 10, .seed = 99}};
    start(stays);
    start(home);
    away.step(ticks_there);
    away.insert(home.extract("ann"));
    EXPECT_EQ(home.world.mail().pending, 0U);
    std::vector<std::string> all;
    for (int tick = 0; tick < 5001; ++tick) {
      const std::vector<std::string> said = stays.step(1);
      ASSERT_EQ(away.step(1), said) << "tick " << tick;
      all.insert(all.end(), said.begin(), said.end());
    }
    EXPECT_THAT(
        all, ElementsAre(HasSubstr("awake"), "ann: ball from bob", "ann: hello 3 from none", "ann: hello 4 from none"));
  }
}

TEST(Zones, ReferencesGoByNameAndWorkAgainWhenBothAgentsMeet) {
  Border home{two_pets};
  Border away{nobody};
  home.act("ann", "friend = bob");
  home.act("bob", "friend = ann");
  const AgentId ann = home.world.find("ann");
  away.insert(home.extract("ann"));
  EXPECT_EQ(away.friend_of("ann"), "bob");
  EXPECT_EQ(home.friend_of("bob"), "ann");
  EXPECT_EQ(home.world.status(ann), Status::absent);
  EXPECT_FALSE(home.world.find("ann"));
  home.act("bob", R"(say "{alive(friend)} {friend.age} {friend == ann}")");
  EXPECT_THAT(home.step(0), ElementsAre("bob: false 0 true"));

  const AgentId bob = away.insert(home.extract("bob"));
  EXPECT_EQ(away.world.get<AgentId>(away.world.find("ann"), "friend"), bob);
  EXPECT_EQ(home.insert(away.extract("ann")), ann);
}

TEST(Zones, AReferenceToARemovedOrUnnamedAgentBecomesNoneUnlessBothTravelTogether) {
  const Chart<> chart = Builder<>{read({{"pet.csv", pet_rows}}).value()}.build().value();
  World home{{.rate = 10}};
  const std::vector ids{home.spawn(chart), home.spawn(chart), home.spawn(chart), home.spawn(chart, "gone"),
                        home.spawn(chart)};
  home.set(ids[0], "friend", ids[1]);
  home.set(ids[1], "friend", ids[4]);
  home.set(ids[2], "friend", ids[3]);
  home.remove(ids[3]);
  World away{{.rate = 10}};
  away.spawn(chart);
  const std::vector<AgentId> arrived = away.insert(home.extract(std::span{ids}.first(3)).value()).value();
  EXPECT_EQ(away.get<AgentId>(arrived[0], "friend"), arrived[1]);
  EXPECT_EQ(away.get<AgentId>(arrived[1], "friend"), AgentId{});
  EXPECT_EQ(away.get<AgentId>(arrived[2], "friend"), AgentId{});
}

TEST(Zones, MailCrossesWhenItIsDueAndCanBeAnswered) {
  Border home{two_pets};
  Border away{nobody};
  away.insert(home.extract("ann"));
  home.act("bob", "send Hello to ann after 0.2s with 5; send Meet to ann with who = self, place = 1.5");
  home.act("bob", "send Point to ann with ann");
  home.step(1);
  EXPECT_EQ(home.outbox.size(), 2U);
  home.step(1);
  for (const Save& letter : home.outbox) EXPECT_THAT(away.world.insert(letter).value(), IsEmpty());
  EXPECT_THAT(away.step(1), ElementsAre("ann: meet bob at 1.5", "ann: see ann", "ann: hello 5 from bob"));
  away.world.send("ann", "Write");
  away.step(2);
  home.world.insert(away.outbox.at(0)).value();
  EXPECT_THAT(home.step(1), ElementsAre("bob: hello 7 from ann"));
  EXPECT_EQ(home.world.mail().undeliverable + away.world.mail().undeliverable, 0U);
}

TEST(Zones, TheGameSendsToAnyNameAndFromAnyName) {
  Border away{two_pets};
  std::vector<std::string> forwarded;
  World home{{.rate = 10, .forward = [&](std::string_view to, const Message& message) {
                forwarded.emplace_back(to);
                away.world.send(to, message.events(), {.with = message.payload(), .from = away.world.remote("king")});
              }}};
  home.send("pups", "Hello", {.with = 1});
  home.deliver();
  EXPECT_THAT(forwarded, ElementsAre("pups"));
  EXPECT_THAT(away.step(1), ElementsAre("pups#1: hello 1 from king", "pups#2: hello 1 from king"));
  EXPECT_EQ(away.world.remote("KING"), away.world.get<AgentId>(away.world.find("pups#1"), "friend"));
  EXPECT_EQ(away.world.remote("ann"), away.world.find("ann"));
  EXPECT_FALSE(away.world.remote(""));
}

TEST(Zones, ALetterIsRefusedWhereItsRecipientIsNot) {
  Border home{two_pets};
  home.extract("ann");
  home.world.send("ann", "Ball");
  home.step(1);
  EXPECT_EQ(refusal(home.world.insert(home.outbox.at(0))), "this letter is for 'ann', who is not in this world");
}

TEST(Zones, MailIsUndeliverableWithNoHookOrOnceTheAgentIsForgotten) {
  Border home{two_pets};
  const AgentId ann = home.world.find("ann");
  home.extract("ann");
  World plain{{.rate = 10}};
  Snapshot snapshot;
  home.world.snapshot(snapshot);
  plain.restore(snapshot);
  EXPECT_TRUE(home.world.remove(ann));
  EXPECT_FALSE(home.world.remove(ann));
  for (World* world : {&plain, &home.world}) {
    world->send(ann, "Ball");
    world->step();
    EXPECT_EQ(world->mail().undeliverable, 1U);
  }
  EXPECT_THAT(home.outbox, IsEmpty());
}

TEST(Zones, AnAgentCanCancelItsLettersToItselfButCancelledOnesStayBehind) {
  Border home{two_pets};
  Border away{nobody};
  home.act("ann",
           "send Hello after 0.3s with 1; cancel Hello; send Hello after 0.2s with 2; send Hello after 0.5s with 3");
  away.insert(home.extract("ann"));
  EXPECT_THAT(away.step(4), ElementsAre("ann: hello 2 from ann"));
  away.world.send("ann", "Stop");
  EXPECT_THAT(away.step(4), IsEmpty());
  home.step(8);
  EXPECT_THAT(home.outbox, IsEmpty());
}

TEST(Zones, ZonesKeepNumberedNamesApart) {
  Border west{"pups | pet | 2", "west"};
  Border east{"pups | pet | 2", "east"};
  const AgentId late = west.world.spawn("pups");
  west.world.set(late, "friend", west.world.find("pups#1"));
  const AgentId there = east.insert(west.extract("pups#3@west"));
  EXPECT_EQ(east.world.name(there), "pups#3@west");
  EXPECT_EQ(east.friend_of("pups#3@west"), "pups#1@west");
  EXPECT_EQ(east.world.name(east.world.spawn("pups")), "pups#3@east");
  EXPECT_THAT(east.world.agents("pups"), testing::Contains(there));
  west.world.remove(west.world.find("pups#1"));
  EXPECT_EQ(west.insert(east.extract("pups#3@west")), late);
  EXPECT_EQ(west.world.find("pups#3"), late);
  EXPECT_EQ(west.friend_of("pups#3"), "none");
}

TEST(Zones, ANameThatIsTakenIsRefusedAndANumberThatHasArrivedIsNotGivenAgain) {
  Border home{two_pets};
  Border twin{two_pets};
  Border empty{nobody};
  const Save pup = home.extract("pups#2");
  EXPECT_EQ(refusal(twin.world.insert(pup)),
            "'pups#2' is in this world already; give each world a name of its own with the option 'zone'");
  EXPECT_EQ(refusal(twin.world.insert(home.extract("ann"))), "'ann' is in this world already");
  empty.insert(pup);
  EXPECT_THAT(refusal(empty.world.insert(pup)), HasSubstr("already"));
  EXPECT_EQ(empty.world.name(empty.world.spawn("pups")), "pups#3");
}

TEST(Zones, AShortNameMeansTheAgentOfThisZoneEvenWhileItIsAway) {
  Border east{"pups | pet | 1", "east"};
  Border west{"pups | pet | 1", "west"};
  const AgentId pup = east.world.find("pups#1");
  west.insert(east.extract("pups#1"));
  EXPECT_EQ(east.world.remote("pups#1"), pup);
  EXPECT_EQ(east.world.name(east.world.remote("alice@east")), "alice@east");
  east.world.send("pups#1", "Hello", {.with = 1});
  east.step(1);
  west.world.insert(east.outbox.at(0)).value();
  EXPECT_THAT(west.step(1), ElementsAre("pups#1@east: hello 1 from none"));
}

TEST(Zones, AZoneThatIsMadeAgainRefusesTheNamesThatItCouldGiveAgain) {
  Border first{"pups | pet | 1", "east"};
  Border again{nobody, "east"};
  EXPECT_THAT(refusal(again.world.insert(first.extract("pups#1"))), HasSubstr("earlier world that had the same zone"));
}

TEST(Zones, AnAgentThatIsAboutToBeRemovedDoesNotEscapeAndStaysRemoved) {
  Border home{two_pets};
  Border away{nobody};
  home.act("ann", "friend = bob; remove self");
  home.act("pups#1", "friend = bob; remove bob");
  const AgentId ann = away.insert(home.extract("ann"));
  const Save pup = home.extract("pups#1");
  away.step(1);
  EXPECT_EQ(away.world.status(ann), Status::absent);
  home.step(1);
  home.insert(pup);
  EXPECT_EQ(home.friend_of("pups#1"), "none");
}

TEST(Zones, AChartFromOtherSheetsReachesTheAgentsThatItNames) {
  const Draft draft =
      read({{"dog.csv", "state | on | do\nSit | tick | send Bark to master\n\nagent | chart\nmaster | dog"}}).value();
  std::string forwarded;
  World park{{.forward = [&](std::string_view to, const Message& /*message*/) { forwarded += to; }}};
  park.spawn(Builder<>{draft}.build().value());
  park.step();
  EXPECT_EQ(forwarded, "master");
}

TEST(Zones, AnArrivalSharesTheClockOfItsNewWorldAndIsOfItsRow) {
  Border home{two_pets};
  Border away{nobody};
  home.step(3);
  away.step(40);
  const AgentId pup = away.insert(home.extract("pups#2"));
  EXPECT_EQ(detail::runtime_of(away.world).agents.agent(pup).clock->now, 40);
  away.world.reload(read({{"pet.csv", pet_rows + "\nagent | chart | count | group\npups | pet | 0 | pack"}}).value())
      .value();
  EXPECT_THAT(away.world.agents("pack"), ElementsAre(pup));
}

TEST(Zones, ALetterToAGroupCountsForEachMember) {
  Border home{"ann | pet |"};
  Border away{"pups | pet | 5", {}, pet_rows, {.rate = 10, .max_letters = 4}};
  home.world.send("pups", "Ball");
  home.step(1);
  EXPECT_THAT(refusal(away.world.insert(home.outbox.at(0))), HasSubstr("max_letters"));
}

TEST(Zones, EachNewcomerIsFoundByItsNameAmongOthers) {
  Border home{"pups | pet | 1\ncats | pet | 0"};
  std::mt19937 dice{1};
  std::vector<std::pair<std::string, AgentId>> named;
  for (int count = 0; count < 1500; ++count) {
    for (std::size_t gap = dice() % 200 == 0 ? 1100 : 0; gap > 0; --gap)
      home.world.remote("x" + std::to_string(count) + "_" + std::to_string(gap));
    const AgentId id = home.world.spawn(dice() % 9 == 0 ? "cats" : "pups");
    named.emplace_back(home.world.name(id), id);
    if (dice() % 3 == 0 && home.world.remove(id)) named.back().second = {};
  }
  for (const auto& [name, id] : named) ASSERT_EQ(home.world.find(name), id) << name;
}

TEST(Zones, AnEditedChartTreatsAnArrivalAsAReloadDoes) {
  Border home{two_pets};
  Border away{nobody, {}, R"(
state | on | do
Sit | enter | say "{age} {rank}"

variable | type | start
rank | int | index * 10
age | int | 0
)"};
  away.insert(home.extract("pups#2"));
  EXPECT_THAT(away.step(0), ElementsAre("pups#2: 2 20"));
}

TEST(Zones, OwnersLocalsAndPayloadsOfTheGameCross) {
  sample::Game home;
  home.play_opening();
  home.world.send("robin", "Aimed", {.after = 1, .with = sample::shot});
  const Save robin = home.world.extract(home.world.find("robin")).value();
  const auto options = WorldOptions{.rate = 10, .payloads = codecs<sample::Shot, sample::Key>};
  EXPECT_THAT(refusal(World{options}.insert(robin)), HasSubstr("this world has no chart 'archer'"));
  EXPECT_THAT(refusal(World{{.rate = 10}}.insert(robin, home.roles)), HasSubstr("carries a 'Shot'"));
  World away{options};
  away.add_chart(sample::chart());
  EXPECT_THAT(refusal(away.insert(robin)), HasSubstr("need owners"));

  sample::Archer archer;
  away.remote("first");
  away.remote("second");
  const AgentId id =
      away.insert(robin, {{sample::chart(), [&](AgentId) -> sample::Archer& { return archer; }}}).value()[0];
  std::vector<std::string> seen;
  away.observe([&](const Record& record) {
    const auto shot = record.type == Record::Type::receive ? record.message->get<sample::Shot>() : std::nullopt;
    if (shot) seen.push_back(away.name(shot->target));
    if (record.type == Record::Type::say) seen.emplace_back(record.text);
  });
  for (int tick = 0; tick < 6; ++tick) away.step();
  EXPECT_EQ(away.owner<sample::Archer>(id), &archer);
  EXPECT_THAT(away.agents("heroes"), ElementsAre(id));
  EXPECT_THAT(seen, ElementsAre("rats#1", "shot -4 4", "aimed"));
}

TEST(Zones, ObserversAndTracersSeeAgentsLeaveAndArrive) {
  Border home{two_pets};
  const Tracer tracer;
  home.world.observe(tracer);
  std::string seen;
  home.world.on_remove([&](const Record& record) { seen += "-" + home.world.name(record.agent); });
  home.world.on_spawn([&](const Record& record) { seen += "+" + home.world.name(record.agent); });
  home.step(2);
  const Save ann = home.extract("ann");
  home.act("bob", "send Ball to ann");
  home.step(2);
  home.insert(ann);
  home.step(12);
  EXPECT_EQ(seen, "-ann+ann");
  EXPECT_THAT(tracer.json(), HasSubstr("awake"));
}

TEST(Zones, WhatIsRefusedChangesNothing) {
  Border home{two_pets};
  home.world.send("ann", "Ball", {.after = 1});
  const std::uint64_t before = home.world.hash();
  EXPECT_EQ(refusal(home.world.extract(std::vector{home.world.find("ann"), AgentId{77}})),
            "cannot extract '#77': it is not in this world");
  EXPECT_EQ(refusal(home.world.insert(home.world.save().value())),
            "this is a saved world, not a save of extracted agents or of a letter");
  EXPECT_EQ(home.world.hash(), before);

  const Save all = home.world.extract(home.world.agents()).value();
  const auto refusal_with = [&](WorldOptions options, const std::string& rows = pet_rows) {
    Border away{nobody, {}, rows, std::move(options)};
    const std::uint64_t empty = away.world.hash();
    const std::string reason = refusal(away.world.insert(all));
    return away.world.hash() == empty ? reason : "the world has changed";
  };
  EXPECT_THAT(refusal_with({.rate = 20}), HasSubstr("rate of 10"));
  EXPECT_THAT(refusal_with({.rate = 10, .max_letters = 0}), HasSubstr("max_letters"));
  EXPECT_THAT(refusal_with({.rate = 10, .max_agents = 3}), HasSubstr("max_agents"));
  EXPECT_THAT(refusal_with({.rate = 10, .max_agent_bytes = 64}), HasSubstr("max_agent_bytes"));
  EXPECT_THAT(refusal_with({.rate = 10}, "state | on | to\nSwim | | \n"), HasSubstr("no state or variable in common"));
}

TEST(Zones, DamagedBytesChangeNothingOrLeaveASoundWorld) {
  sample::Game game;
  game.play_opening();
  game.world.send("rats#3", "Squeak", {.after = 1, .from = game.world.find("rats#1")});
  const std::string good =
      game.world.extract(std::vector{game.world.find("robin"), game.world.find("rats#3")}).value().bytes();
  Snapshot start;
  game.world.snapshot(start);
  const std::uint64_t before = game.world.hash();
  std::mt19937 dice{1};
  int refused = 0;
  for (std::size_t round = 0; round < 3 * good.size(); ++round) {
    std::string bytes = good;
    char& byte = bytes[round % good.size()];
    byte = static_cast<char>(byte ^ static_cast<char>(1U << dice() % 8));
    ASSERT_FALSE(Save::from_bytes(bytes));
    repair_checksum(bytes);
    const Result<Save> save = Save::from_bytes(bytes);
    if (!save || !game.world.insert(save.value())) {
      ++refused;
      ASSERT_EQ(game.world.hash(), before);
      continue;
    }
    for (int tick = 0; tick < 4; ++tick) game.world.step();
    ASSERT_EQ(refusal(game.world.restore(game.world.save().value())), "") << round;
    game.world.restore(start);
  }
  EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace stance::test
