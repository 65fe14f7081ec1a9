// A game that puts something in every part of a save. The committed version 1 files hold it, so its names and types
// must stay as they are.
#pragma once

#include <array>
#include <string>

#include "stance/builder.hpp"
#include "stance/machine.hpp"
#include "stance/world.hpp"

namespace stance::test::sample {

enum class Key : std::uint8_t { up, down };

struct Point {
  float x = 0;
  double y = 0;
};

struct Shot {
  Point at{};
  std::array<std::int16_t, 2> damage{};
  bool piercing = false;
  AgentId target{};
};

struct Aim {
  int ticks = 0;
  Key key = Key::up;
};

}  // namespace stance::test::sample

template <>
struct stance::Codec<stance::test::sample::Key> {
  static constexpr std::string_view name = "Key";
};

template <>
struct stance::Codec<stance::test::sample::Point> {
  static void fields(Fields& field, test::sample::Point& point) {
    field("x", point.x);
    field("y", point.y);
  }
};

template <>
struct stance::Codec<stance::test::sample::Shot> {
  static constexpr std::string_view name = "Shot";
  static void fields(Fields& field, test::sample::Shot& shot) {
    field("at", shot.at);
    field("damage", shot.damage);
    field("piercing", shot.piercing);
    field("target", shot.target);
  }
};

template <>
struct stance::Codec<stance::test::sample::Aim> {
  static constexpr std::string_view name = "Aim";
  static void fields(Fields& field, test::sample::Aim& aim) {
    field("ticks", aim.ticks);
    field("key", aim.key);
  }
};

namespace stance::test::sample {

struct Archer {
  int hp = 10;
};

struct Aiming : State<Archer, Aim> {
  void update(Context& c, float /*dt*/) const override {
    if (++c.locals().ticks == 9) c.say("aimed");
  }
  bool on_message(Context& c, const Message& message) const override {
    if (const auto shot = message.get<Shot>()) {
      c.say("shot " + std::to_string(shot->damage[1]) + (shot->at.x + shot->at.y == 4 ? " 4" : " wide"));
    }
    if (message.get<Key>() == Key::down) c.say("down");
    return false;
  }
};

inline Draft draft() {
  return read_sheets({{"archer.csv", R"(state,on,if,do,to
Rest,after 2 ticks,,,Aim
Aim,Press,,"say ""pressed {value}""",
Aim,after 1.25s,,hp -= 1,back

variable,type,start
hp,int,
)"},
                      {"rat.csv", R"(state,kind,on,if,do,to
Out,parallel,after 3 ticks,,,Hole
Out/Legs/Walk,,after 1 ticks,,,Run
Out/Legs/Run,,,,,
Out/Nose,,enter,,send Squeak to rats after 6 ticks; mood = bold; friend = self,
Hole,,for 7 ticks,mood == bold,"say ""{random(0, 99)} {size}""",resume Out
*,,Squeak,,size += 0.25,

variable,type,start
mood,"shy, bold",shy
size,float,1
friend,agent,

agent,chart,count
robin,archer,
rats,rat,3

at,agent,do
9,rats#3,"say ""cue"""
)"}}).value();
}

inline Chart<Archer> chart() {
  return Builder<Archer>{draft(), "archer"}.bind("hp", &Archer::hp).state<Aiming>("Aim").build().value();
}

inline constexpr Shot shot{{1.5F, 2.5}, {3, -4}, true, {2}};

struct Game {
  Game() { world.load(draft(), roles).value(); }

  void play_opening() {
    world.remove(world.find("rats#2"));
    world.join(world.find("robin"), "heroes");
    for (int tick = 0; tick < 4; ++tick) world.step();
    world.send("robin", "Hit", {.after = 0.3, .with = shot});
    world.send("heroes", "Press", {.after = 0.4, .with = Key::down});
    world.send("robin", "Later", {.after = 9000, .with = std::int64_t{-7}});
    world.set(world.find("rats#1"), "size", 2.5);
    world.input({.agent = "rats", .action = "size += 1"}).value();
    world.step();
  }

  Archer robin;
  std::vector<Role> roles{{chart(), [this](AgentId) -> Archer& { return robin; }}};
  World world{{.rate = 10,
               .seed = 7,
               .max_letters = 1000,
               .max_agents = 1000,
               .report = [](const Diagnostic&) {},
               .payloads = codecs<Shot, Key>}};
};

inline MachineOptions machine_options() {
  return {.rate = 10, .max_letters = 1000, .report = [](const Diagnostic&) {}, .payloads = codecs<Shot, Key>};
}

inline void play_opening(Machine<Archer>& machine, Archer& archer) {
  machine.start(archer, chart(), machine_options());
  for (int tick = 0; tick < 4; ++tick) machine.update(archer, 0.125);
  machine.send(archer, "Hit", {.after = 0.3, .with = shot});
}

}  // namespace stance::test::sample
