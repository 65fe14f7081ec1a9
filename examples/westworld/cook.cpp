// Elsa does her chores, and cooks when Bob comes home.
#include <array>
#include <chrono>

#include "westworld.hpp"

namespace westworld {
namespace {

using namespace std::chrono_literals;

struct Chore {
  std::string_view starting;
  std::string_view carrying_on;
};

constexpr std::array chores{
    Chore{"I sweep up more gold than that man banks.", "Half the desert's in here. Out, the lot of you."},
    Chore{"These socks could walk to the creek themselves.", "Well, look at that. This shirt used to be blue."},
    Chore{"Hold still, log. This won't take long.", "That one's for the snoring. And THAT one."},
};

// This is the global state. It can interrupt any other state, and it gets the mail that the others do not handle.
struct Interruptions : stance::State<Cook> {
  void update(Context& c, float /*dt*/) const override {
    if (c.chance(0.1)) c.go("Bathroom");
  }

  bool on_message(Context& c, const stance::Message& message) const override {
    if (!message.has(home)) return false;
    c.go("Cook");
    return true;
  }
};

struct Housework : stance::State<Cook> {
  void update(Context& c, float /*dt*/) const override {
    const auto chore = static_cast<std::size_t>(c.random(0, int{chores.size()} - 1));
    if (chore != c.owner().chore) {
      c.say(chores[chore].starting);
    } else if (c.chance(0.6)) {
      c.say(chores[chore].carrying_on);
    }
    c.owner().chore = chore;
  }
};

struct Stew : stance::State<Cook> {
  void enter(Context& c) const override {
    if (c.owner().cooking) return;
    c.owner().cooking = true;
    c.say("Boots off, Bob. The pot's going on.");
    c.send(c.self(), stew_ready, {.after = 1.5s});  // a delayed letter to herself is her kitchen timer
  }

  void update(Context& c, float /*dt*/) const override { c.say("More pepper. He'll never know it's possum."); }

  bool on_message(Context& c, const stance::Message& message) const override {
    if (!message.has(stew_ready)) return false;
    c.owner().cooking = false;
    c.say("Stew! Come and get it before it gets you.");
    c.send(c.owner().spouse, stew_ready);
    c.go("Housework");
    return true;
  }
};

struct Bathroom : stance::State<Cook> {
  void enter(Context& c) const override { c.say("Nobody strike it rich till I'm back."); }
  void update(Context& c, float /*dt*/) const override { c.back(); }  // back to the chores or to the stove
};

}  // namespace

stance::Chart<Cook> cook_chart() {
  return stance::Builder<Cook>{"cook"}
      .global<Interruptions>()
      .state<Housework>("Housework")
      .state<Stew>("Cook")
      .state<Bathroom>("Bathroom")
      .build()
      .value();
}

}  // namespace westworld
