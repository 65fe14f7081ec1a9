// Bob digs until his pockets are full, and takes his gold to the bank. When he has saved enough, he goes home to sleep.
#include <string>

#include "westworld.hpp"

namespace westworld {
namespace {

constexpr int pockets = 3;  // nuggets he can carry
constexpr int thirsty = 5;  // thirst that sends him to the saloon
constexpr int tired = 5;    // fatigue he can work with
constexpr int comfort = 5;  // savings that end the working day
constexpr int drink_price = 2;

// This is the global state. It runs first on every tick, whatever else Bob is doing.
struct Thirst : stance::State<Miner> {
  void update(Context& c, float /*dt*/) const override { ++c.owner().thirst; }
};

struct Sleep : stance::State<Miner> {
  void enter(Context& c) const override {
    Miner& miner = c.owner();
    if (miner.place == "shack") return;
    miner.place = "shack";
    c.say("Elsa! Your fortune's back, and it needs a bath.");
    c.send(miner.spouse, home);
  }

  void update(Context& c, float /*dt*/) const override {
    Miner& miner = c.owner();
    if (miner.fatigue <= tired) {
      c.say("Rooster's still snoring. I'll beat him to it.");
      c.go("Dig");
    } else if (--miner.fatigue > tired) {
      c.say("Mmf... no, Your Majesty, the BIG nugget...");
    } else {
      c.say("Five more minutes. The gold's waited this long.");
    }
  }

  bool on_message(Context& c, const stance::Message& message) const override {
    if (!message.has(stew_ready)) return false;
    c.go("Eat");
    return true;
  }
};

struct Dig : stance::State<Miner> {
  void enter(Context& c) const override { c.owner().place = "goldmine"; }

  void update(Context& c, float /*dt*/) const override {
    Miner& miner = c.owner();
    ++miner.gold;
    ++miner.fatigue;
    if (miner.gold == 1) c.say("There you are, you shiny little coward.");
    if (miner.gold == 2) c.say("Two! Come on out, and bring your cousins.");

    if (miner.gold >= pockets) {
      c.say("That's " + std::to_string(miner.gold) + ". One more and my trousers give up.");
      c.go("Bank");
    } else if (miner.thirst >= thirsty) {
      c.say("I just coughed up a sand dune.");
      c.go("Drink");
    }
  }
};

struct Bank : stance::State<Miner> {
  void enter(Context& c) const override { c.owner().place = "bank"; }

  void update(Context& c, float /*dt*/) const override {
    Miner& miner = c.owner();
    miner.wealth += miner.gold;
    miner.gold = 0;
    if (miner.wealth >= comfort) {
      c.say(std::to_string(miner.wealth) + " in the vault! Call me Mister Bob.");
      c.go("Sleep");
    } else {
      c.say("Only " + std::to_string(miner.wealth) + "? Count it again, slower.");
      c.go("Dig");
    }
  }
};

struct Drink : stance::State<Miner> {
  void enter(Context& c) const override {
    c.owner().place = "saloon";
    c.say("Barkeep! Something wet, and don't dust it.");
  }

  void update(Context& c, float /*dt*/) const override {
    c.owner().thirst = 0;
    c.owner().wealth -= drink_price;
    c.say("Two nuggets a glass. I'm in the wrong trade.");
    c.go("Dig");
  }
};

struct Eat : stance::State<Miner> {
  void enter(Context& c) const override { c.say("I'm up! I'm up! Where's my spoon?"); }

  void update(Context& c, float /*dt*/) const override {
    c.say("Elsa, I'd trade the whole mine for seconds.");
    c.back();  // back to whatever the stew interrupted
  }
};

}  // namespace

stance::Chart<Miner> miner_chart() {
  return stance::Builder<Miner>{"miner"}
      .global<Thirst>()
      .state<Sleep>("Sleep")  // Bob starts in the first state
      .state<Dig>("Dig")
      .state<Bank>("Bank")
      .state<Drink>("Drink")
      .state<Eat>("Eat")
      .build()
      .value();
}

}  // namespace westworld
