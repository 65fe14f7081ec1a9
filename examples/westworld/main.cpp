// Runs a day in West World.
#include <chrono>
#include <iomanip>
#include <iostream>
#include <stance/loop.hpp>
#include <string_view>
#include <thread>

#include "westworld.hpp"

namespace {

constexpr double rate = 1.25;  // ticks per second
constexpr int day = 60;        // ticks

void print_speech(const stance::World& world, const stance::Record& record) {
  if (record.type != stance::Record::Type::say) return;
  std::cout << std::setw(2) << record.tick << std::setw(6) << world.name(record.agent) << ": " << record.text << '\n';
}

void print_numbers(const stance::World& world, const westworld::Miner& bob, const westworld::Cook& elsa) {
  const auto state = [&](std::string_view name) { return world.current(world.find(name)); };
  std::cout << world.tick() << ',' << state("Bob") << ',' << bob.place << ',' << bob.gold << ',' << bob.wealth << ','
            << bob.thirst << ',' << bob.fatigue << ',' << state("Elsa") << ',' << elsa.cooking << '\n';
}

void run_in_real_time(stance::World& world) {
  stance::Loop loop{{.rate = world.rate()}};
  const auto now = [] { return std::chrono::steady_clock::now().time_since_epoch(); };
  const auto sleep = [](stance::Seconds time) {
    std::this_thread::sleep_for(std::chrono::duration<double>{time.count});
  };
  loop.run(now, sleep, [&] {
    world.step();
    std::cout.flush();
    if (world.tick() == day) loop.stop();
  });
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view mode = argc > 1 ? argv[1] : "";
  if (argc > 2 || (argc == 2 && mode != "--realtime" && mode != "--numbers")) {
    const bool asked = mode == "--help";
    (asked ? std::cout : std::cerr) << "usage: stance-westworld [--realtime | --numbers]\n";
    return asked ? 0 : 2;
  }

  // The world keeps pointers to its agents' owners, so the owners are declared first.
  westworld::Miner bob{.spouse = "Elsa"};
  westworld::Cook elsa{.spouse = "Bob"};
  stance::World world{{.rate = rate}};
  world.attach(westworld::miner_chart(), bob, "Bob");
  world.attach(westworld::cook_chart(), elsa, "Elsa");

  if (mode == "--numbers") {
    std::cout << "tick,bob,place,gold,wealth,thirst,fatigue,elsa,cooking\n";
    while (world.tick() < day) {
      world.step();
      print_numbers(world, bob, elsa);
    }
    return 0;
  }

  world.observe([&](const stance::Record& record) { print_speech(world, record); });
  if (mode == "--realtime") {
    run_in_real_time(world);
  } else {
    while (world.tick() < day) world.step();
  }
}
