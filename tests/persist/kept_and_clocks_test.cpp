// Kept messages and agents' own clocks in snapshots, copies, saves, hashes, recordings and reloads.
#include <limits>
#include <random>
#include <set>

#include "api/actor.hpp"
#include "persist/repair_checksum.hpp"
#include "persist/support.hpp"

namespace stance::test {

struct Receipt {
  double price = 0;
  std::int64_t serial = 0;
};

struct Secret {
  int code = 0;
};

}  // namespace stance::test

template <>
struct stance::Codec<stance::test::Receipt> {
  static constexpr std::string_view name = "Receipt";
  static void fields(Fields& field, test::Receipt& receipt) {
    field("price", receipt.price);
    field("serial", receipt.serial);
  }
};

namespace stance::test {
namespace {

Draft shop(const std::string& more_rows = {}) {
  return sheet(more_rows + R"(
Busy | Order, Tip   | | | defer
     | Wave         | | | defer 2 ticks
     | after 6 ticks | | | Idle
Idle | Order | | say "order {value.cups} {value.hot} {sender == self}"
     | Tip   | | say "tip {value}"
     | Wave  | | say "wave"
*    | Fill  | | raise Order with cups = 2, hot = true; raise Tip with 0.5; raise Wave

event | type
Order | cups: int, hot: bool
Tip   | float
Wave
Fill
Pay)");
}

// Its hooks defer and read a C++ payload.
Chart<Actor> shop_chart() {
  const auto hold = [](Context<Actor>& c, const Message& message) { return message.has("Pay") && c.defer(); };
  const auto take = [](Context<Actor>& c, const Message& message) {
    if (const auto paid = message.get<Receipt>()) c.say("paid " + std::to_string(paid->serial));
    return message.has("Pay");
  };
  return Builder<Actor>{shop()}.state("Busy", {.on_message = hold}).state("Idle", {.on_message = take}).build().value();
}

Observer noting_speech(Log& log) {
  return [&log](const Record& record) {
    if (record.type == Record::Type::say) log.add("@" + std::to_string(record.tick) + " " + std::string{record.text});
  };
}

constexpr Receipt receipt{1.5, 1LL << 40};
// Busy lasts 6 ticks: one at full speed, then two missed, then ten at half speed. The wave has been dropped by then.
constexpr std::string_view served = "@13 order 2 true true @13 tip 0.5 @13 paid 1099511627776";

struct ShopWorld {
  explicit ShopWorld(Codecs payloads = codecs<Receipt>)
      : world{{.rate = 10, .report = [](const Diagnostic&) {}, .payloads = std::move(payloads)}} {
    world.observe(noting_speech(log));
    world.load(shop(), roles).value();
  }

  void play_opening() {
    world.input({.event = "Fill"}).value();
    world.send("hero", "Pay", {.with = receipt});
    world.step();
    world.freeze("all", 0.2);
    world.set_timescale("hero", 0.5);
    world.step();
  }

  std::string future() {
    for (int tick = 0; tick < 15; ++tick) world.step();
    return log.take();
  }

  Log log;
  Actor actor;
  std::vector<Role> roles{{shop_chart(), [this](AgentId) -> Actor& { return actor; }}};
  World world;
};

struct ShopMachine {
  static MachineOptions options(AgentId id = AgentId{1}) {
    return {.rate = 10, .id = id, .report = [](const Diagnostic&) {}, .payloads = codecs<Receipt>};
  }

  ShopMachine() {
    machine.observe(noting_speech(log));
    machine.start(actor, chart, options());
  }

  void play_opening() {
    machine.send(actor, "Fill");
    machine.send(actor, "Pay", {.with = receipt});
    machine.tick(actor);
    machine.freeze(0.2);
    machine.set_timescale(0.5);
    machine.tick(actor);
  }

  std::string future() {
    for (int tick = 0; tick < 15; ++tick) machine.tick(actor);
    return log.take();
  }

  Log log;
  Actor actor;
  Chart<Actor> chart = shop_chart();
  Machine<Actor> machine;
};

int format_of(const Result<Save>& save) { return save.value().bytes().at(8); }

TEST(KeptAndClocks, a_snapshot_holds_them_and_an_earlier_one_removes_them) {
  ShopWorld game;
  Snapshot before;
  Snapshot after;
  game.world.snapshot(before);
  game.play_opening();
  game.world.snapshot(after);
  const std::uint64_t hash = game.world.hash();
  EXPECT_EQ(game.future(), served);
  game.world.restore(after);
  EXPECT_EQ(game.world.hash(), hash);
  game.world.restore(before);
  EXPECT_EQ(game.world.hash(), ShopWorld{}.world.hash());
  EXPECT_EQ(game.future(), "");
  game.world.restore(after);
  EXPECT_EQ(game.future(), served);
}

TEST(KeptAndClocks, a_copy_of_a_machine_holds_them_and_an_earlier_one_removes_them) {
  ShopMachine game;
  const Machine<Actor> before = game.machine;
  game.play_opening();
  const Machine<Actor> after = game.machine;
  EXPECT_EQ(after.hash(game.actor), game.machine.hash(game.actor));
  game.machine = before;
  EXPECT_FALSE(game.machine.frozen());
  EXPECT_EQ(game.future(), "");
  for (int time = 0; time < 2; ++time) {
    game.machine = after;
    EXPECT_EQ(game.future(), served);
  }
}

TEST(KeptAndClocks, a_saved_world_holds_them) {
  ShopWorld played;
  played.play_opening();
  const Save save = played.world.save().value();
  ShopWorld loaded;
  EXPECT_THAT(loaded.world.restore(save).value().lines, testing::IsEmpty());
  EXPECT_EQ(loaded.world.hash(), played.world.hash());
  EXPECT_EQ(loaded.world.save().value().bytes(), save.bytes());
  EXPECT_EQ(loaded.future(), served);
  EXPECT_THAT(refusal(ShopWorld{Codecs{}}.world.restore(save)), HasSubstr("'Receipt'"));
}

TEST(KeptAndClocks, a_saved_machine_holds_them_also_under_another_id) {
  ShopMachine played;
  played.play_opening();
  const Save save = played.machine.save().value();
  for (const AgentId id : {AgentId{1}, AgentId{9}}) {
    ShopMachine loaded;
    loaded.machine.restore(loaded.actor, save, loaded.chart, ShopMachine::options(id)).value();
    EXPECT_EQ(loaded.machine.hash(loaded.actor) == played.machine.hash(played.actor), id == AgentId{1});
    EXPECT_EQ(loaded.future(), served);
  }
}

TEST(KeptAndClocks, a_kept_payload_with_no_codec_cannot_be_saved_but_outlives_a_reload) {
  ShopWorld kept;
  kept.world.send("hero", "Pay", {.with = Secret{1}});
  kept.world.step();
  EXPECT_THAT(refusal(kept.world.save()), HasSubstr("Codec"));
  kept.world.reload(shop()).value();
  EXPECT_THAT(refusal(kept.world.save()), HasSubstr("Codec"));
  kept.future();
  EXPECT_TRUE(kept.world.save());
}

TEST(KeptAndClocks, a_reload_keeps_them) {
  const Draft edited = shop("Busy | Wave | false || Closed\nClosed");
  ShopWorld in_world;
  in_world.play_opening();
  in_world.world.reload(edited).value();
  EXPECT_EQ(in_world.future(), served);
  ShopMachine in_machine;
  in_machine.play_opening();
  in_machine.machine.reload(in_machine.actor, edited).value();
  EXPECT_EQ(in_machine.future(), served);
}

TEST(KeptAndClocks, a_chart_that_no_longer_defers_still_gets_what_was_kept) {
  Play play{"A | Order ||| defer\n\nagent | chart | count\nmob | hero | 200"};
  play.step(3);
  play.input({.agent = "mob#7", .event = "Order"});
  play.world().reload(sheet("A | Order || say \"served\"\n\nagent | chart | count\nmob | hero | 200")).value();
  EXPECT_EQ(play.step(3), "@4 mob#7:served");
}

TEST(KeptAndClocks, kept_fields_read_as_zero_after_an_edit_of_their_type) {
  const auto draft = [](const std::string& fields, const std::string& field) {
    return sheet("A | Order ||| defer\n | Next ||| B\nB | Order || say \"{" + field +
                 "}\"\n\nevent | type\nNext\nOrder | " + fields);
  };
  Play play{draft("cups: int", "value.cups")};
  play.send("Order", "cups = 3");
  play.world().reload(draft("size: float, buyer: agent", "value.buyer")).value();
  EXPECT_EQ(play.send("Next"), "-A +B none");
}

TEST(KeptAndClocks, each_part_of_them_changes_the_hash) {
  const std::vector<std::vector<Input>> runs{{},
                                             {{.event = "Tip", .value = "1"}},
                                             {{.event = "Tip", .value = "2"}},
                                             {{.event = "Tip", .value = "1"}, {.event = "Tip", .value = "2"}},
                                             {{.event = "Tip", .value = "2"}, {.event = "Tip", .value = "1"}},
                                             {{.event = "Order", .value = "cups = 1"}},
                                             {{.event = "Order", .value = "cups = 2"}},
                                             {{.action = "freeze 1s"}},
                                             {{.action = "freeze 2s"}},
                                             {{.action = "timescale = 2"}}};
  std::set<std::uint64_t> hashes;
  for (const std::vector<Input>& inputs : runs) {
    Play play{shop()};
    for (const Input& input : inputs) play.input(input);
    hashes.insert(play.world().hash());
  }
  EXPECT_EQ(hashes.size(), runs.size());
}

TEST(KeptAndClocks, a_world_is_replayed_and_a_difference_in_them_is_named) {
  ShopWorld played;
  played.world.start_recording();
  played.play_opening();
  played.world.set(AgentId{1}, "timescale", 0.5);
  played.future();
  ShopWorld again;
  Replay replay = Replay::start(again.world, played.world.stop_recording().value(), again.roles).value();
  while (replay.step()) continue;
  EXPECT_EQ(replay.divergence().value_or(Divergence{}).message, "");
  EXPECT_EQ(again.log.take(), served);

  const auto difference = [](const std::string& first, const std::string& second) {
    Play recorded{first};
    recorded.world().start_recording();
    recorded.send("Go");
    recorded.step();
    Play edited{second};
    Replay run = Replay::start(edited.world(), recorded.world().stop_recording().value()).value();
    while (run.step()) continue;
    return run.divergence().value_or(Divergence{}).message;
  };
  EXPECT_THAT(difference("A | Go ||| defer 1s", "A | Go ||| defer 2s"), HasSubstr("kept messages"));
  EXPECT_THAT(difference("A | Go ||| defer", "A | Go ||| stay"), HasSubstr("kept messages"));
  EXPECT_THAT(difference("A | Go || timescale = 1", "A | Go || freeze 1s"), HasSubstr("clock"));
}

TEST(KeptAndClocks, a_machine_is_replayed) {
  ShopMachine played;
  played.machine.start_recording(played.actor);
  played.play_opening();
  played.future();
  const Save recording = played.machine.stop_recording(played.actor).value();
  ShopMachine again;
  Replay replay = Replay::start(again.machine, again.actor, recording, again.chart, ShopMachine::options()).value();
  while (replay.step()) continue;
  EXPECT_EQ(replay.divergence().value_or(Divergence{}).message, "");
  EXPECT_EQ(again.log.take(), served);
}

TEST(KeptAndClocks, damage_under_a_good_checksum_is_refused_or_runs) {
  ShopWorld in_world;
  in_world.play_opening();
  ShopMachine in_machine;
  in_machine.play_opening();
  const Save saved_world = in_world.world.save().value();
  const Save saved_machine = in_machine.machine.save().value();
  std::mt19937 dice{1};
  const auto damaged = [&](const Save& save) {
    std::string bytes = save.bytes();
    bytes[40 + dice() % (bytes.size() - 44)] = static_cast<char>(dice() % 2 == 0 ? dice() : dice() % 2 * 255);
    repair_checksum(bytes);
    return Save::from_bytes(bytes).value();
  };
  int refused = 0;
  for (int attempt = 0; attempt < 1500; ++attempt) {
    if (in_world.world.restore(damaged(saved_world), in_world.roles)) {
      in_world.future();
      ASSERT_EQ(refusal(in_world.world.restore(in_world.world.save().value(), in_world.roles)), "") << attempt;
    } else {
      ++refused;
    }
    if (in_machine.machine.restore(in_machine.actor, damaged(saved_machine), in_machine.chart, ShopMachine::options()))
      in_machine.future();
  }
  EXPECT_GT(refused, 300);
  EXPECT_LT(refused, 1500);
}

TEST(KeptAndClocks, the_largest_and_smallest_times_can_be_saved) {
  for (const double amount : {3e38, 1e-45, std::numeric_limits<double>::infinity()}) {
    for (const bool freezes : {false, true}) {
      Play play{"A | every 1s || send Go\n | Go ||| defer 1s\n | after 2s ||| A"};
      freezes ? play.world().freeze("hero", amount) : play.world().set_timescale("hero", amount);
      play.step(3);
      const std::uint64_t hash = play.world().hash();
      EXPECT_EQ(refusal(play.world().restore(play.world().save().value())), "") << amount;
      EXPECT_EQ(play.world().hash(), hash) << amount;
    }
  }
}

TEST(KeptAndClocks, a_save_has_format_2_only_while_it_holds_them) {
  Play play{"A | Go ||| defer 1 tick"};
  World& world = play.world();
  EXPECT_EQ(format_of(world.save()), 1);
  play.send("Go");
  EXPECT_EQ(format_of(world.save()), 2);
  play.step(2);
  EXPECT_EQ(format_of(world.save()), 1);
  world.set_timescale("hero", 2);
  EXPECT_EQ(format_of(world.save()), 2);
  world.set_timescale("hero", 1);
  EXPECT_EQ(format_of(world.save()), 1);

  world.start_recording();
  play.step();
  EXPECT_EQ(format_of(world.stop_recording()), 1);
  world.start_recording();
  world.freeze("hero", 1);
  EXPECT_EQ(format_of(world.stop_recording()), 2);

  Actor actor;
  actor.machine.start(actor, Builder<Actor>{"hero"}.state("A").build().value());
  actor.machine.update(actor, 0.37);
  EXPECT_EQ(format_of(actor.machine.save()), 1);
  actor.machine.freeze(1);
  EXPECT_EQ(format_of(actor.machine.save()), 2);
}

}  // namespace
}  // namespace stance::test
