// Recordings, replays and sync tests of a Machine, and payloads that have no Codec.
#include <random>

#include "api/actor.hpp"
#include "persist/support.hpp"
#include "persist/unknown_payloads.hpp"

struct Parcel {
  std::int8_t count;
  double weight;
  stance::AgentId from;
};

template <>
struct stance::Codec<Parcel> {
  static constexpr std::string_view name = "Parcel";
  static void fields(Fields& field, Parcel& parcel) {
    field("count", parcel.count);
    field("weight", parcel.weight);
    field("from", parcel.from);
  }
};

namespace stance::test {

namespace {

class MachineReplay : public testing::Test {
 protected:
  Chart<Actor> chart(const std::string& gain) const {
    return Builder<Actor>{sheet("Walk/Slow | Hit | | n += value + " + gain +
                                "; hp -= 1 | Hurt\nWalk/Slow | after random(0.1s, 1s) | | | Fast\n"
                                "Walk/Fast | tick | hp > 5 | n += 1\nHurt | after 0.2s | | send Hit after 0.3s | "
                                "back\n\nvariable | type\nn")}
        .bind("hp", &Actor::hp)
        .build()
        .value();
  }

  std::optional<Divergence> replay(const Save& recording, const Chart<Actor>& with) {
    Replay replay = Replay::start(other.machine, other, recording, with).value();
    while (replay.step()) {
    }
    return replay.divergence();
  }

  Actor actor;
  Actor other;
  Machine<Actor>& machine = actor.machine;
};

TEST_F(MachineReplay, any_calls_are_repeated) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    std::mt19937 random{seed};
    machine.start(actor, chart("0"), {.seed = seed});
    Machine<Actor> earlier = machine;
    machine.start_recording(actor);
    for (int call = 0; call < 80; ++call) {
      const std::vector<std::function<void()>> calls{[&] { machine.tick(actor); },
                                                     [&] { machine.update(actor, 0.13); },
                                                     [&] { machine.send(actor, "Hit"); },
                                                     [&] { machine.send(actor, "Hit", {.after = 0.1, .with = call}); },
                                                     [&] { machine.cancel("Hit"); },
                                                     [&] { machine.go(actor, "Hurt"); },
                                                     [&] { machine.resume(actor, "Walk", History::shallow); },
                                                     [&] { machine.back(actor); },
                                                     [&] { machine.set(actor, "n", call); },
                                                     [&] { machine.set(actor, "hp", call); },
                                                     [&] { actor.hp = call % 9; },
                                                     [&] { earlier = machine; },
                                                     [&] { machine = earlier; }};
      calls[random() % calls.size()]();
    }
    if (seed % 2 == 0) machine.stop(actor);
    const std::optional<Divergence> divergence = replay(machine.stop_recording(actor).value(), chart("0"));
    EXPECT_EQ(divergence ? divergence->message : "", "") << seed;
    EXPECT_EQ(other.machine.hash(other), machine.hash(actor)) << seed;
  }
}

TEST_F(MachineReplay, a_difference_names_its_variable) {
  machine.start(actor, chart("0"));
  machine.start_recording(actor);
  machine.tick(actor);
  machine.send(actor, "Hit");
  const Save recording = machine.stop_recording(actor).value();
  EXPECT_EQ(replay(recording, chart("2")).value_or(Divergence{}).message, "tick 1: hero's 'n' is 2, but was 0");
  World world;
  EXPECT_EQ(refusal(Replay::start(world, recording)), "this is a recording of a machine, not a recording");
}

TEST_F(MachineReplay, another_chart_ends_the_recording) {
  machine.start(actor, chart("0"));
  machine.start_recording(actor);
  machine.tick(actor);
  machine.reload(actor, chart("1")).value();
  machine.send(actor, "Hit");
  const Result<Save> recording = machine.stop_recording(actor);
  EXPECT_THAT(recording.diagnostics().at(0).message, HasSubstr("ends on tick 1"));
  EXPECT_FALSE(replay(recording.value(), chart("0")));
}

TEST_F(MachineReplay, sync_test_finds_what_the_game_does_not_restore) {
  machine.start(actor, chart("0"));
  int saved = 0;
  Rollback game{.tick = [&] {
    machine.go(actor, "Slow");
    machine.send(actor, "Hit");
  }};
  EXPECT_EQ(sync_test(machine, actor, game).value_or(Divergence{}).variable, "hp");
  game.snapshot = [&] { saved = actor.hp; };
  game.restore = [&] { actor.hp = saved; };
  EXPECT_FALSE(sync_test(machine, actor, game));
}

TEST(UnknownPayloads, are_kept_and_saved_again_unchanged) {
  const Draft draft = sheet("A");
  World game{{.payloads = codecs<Parcel>}};
  game.load(draft).value();
  game.send("hero", "Gift", {.after = 1, .with = Parcel{3, -2.5, {7}}});
  World program;
  EXPECT_THAT(refusal(program.restore(game.save().value(), draft)), HasSubstr("'Parcel'"));
  detail::keep_unknown_payloads(program);
  program.restore(game.save().value(), draft).value();
  program.step();
  game.step();
  EXPECT_EQ(program.save().value().bytes(), game.save().value().bytes());
  EXPECT_EQ(program.hash(), game.hash());
}

}  // namespace

}  // namespace stance::test
