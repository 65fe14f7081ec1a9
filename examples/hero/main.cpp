// The game's side of the hero example. It sends events to the tables, and prints the states that they choose.
#include <iostream>
#include <stance/files.hpp>
#include <stance/stance.hpp>
#include <string>
#include <string_view>

namespace {

// These events are in the order of their numbers in conditions.csv.
enum class Event { stop, click, arrived, attack, down, forward, animation_ended, hit, no_health };

struct Hero {
  int hp = 0;  // hero.csv gives the starting value
  std::string animation;
  stance::Machine<Hero> machine;

  void play(std::string_view clip) { animation = clip; }

  void post(std::string_view what, const stance::EventSet& events, int value = 0) {
    std::cout << what << '\n';
    if (!machine.send(*this, events, {.with = value})) std::cout << "    ignored\n";
  }
};

/// Prints a result's errors and warnings, and returns whether it has a value.
template <class T>
bool check(const stance::Result<T>& result) {
  std::cerr << stance::to_string(result.diagnostics());
  return static_cast<bool>(result);
}

void fight(Hero& hero) {
  using enum Event;
  hero.post("click on the ground", click);
  hero.post("click somewhere else", click);  // this restarts the run, which is not a change of state
  hero.post("arrive", arrived);
  hero.post("attack", attack);
  hero.post("down + attack", {down, attack});
  hero.post("down + forward + attack", {down, forward, attack});
  hero.post("click during a skill", click);
  hero.post("the animation ends", animation_ended);
  hero.post("hit for 40", hit, 40);
  hero.post("the animation ends", animation_ended);
  hero.post("hit for 75", hit, 75);
  hero.post("click when dead", click);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view folder = argc > 1 ? argv[1] : HERO_TABLES;
  if (argc > 2 || folder.starts_with('-')) {
    const bool asked = folder == "--help";
    (asked ? std::cout : std::cerr) << "usage: stance-hero [FOLDER]\n";
    return asked ? 0 : 2;
  }

  const auto tables = stance::load(folder);
  if (!check(tables)) return 1;
  const auto chart =
      stance::Builder<Hero>{tables.value(), "hero"}.bind("hp", &Hero::hp).call("play", &Hero::play).build();
  if (!check(chart)) return 1;

  Hero hero;
  hero.machine.start(hero, chart.value());
  hero.machine.on_change([&](const stance::Record& change) {
    std::cout << "    state " << change.previous << " -> " << change.state << ": " << hero.animation << ", " << hero.hp
              << " health\n";
  });
  fight(hero);
}
