// Runs each sheet as a few agents, as a crowd, and in a machine.
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stance/stance.hpp>

#include "digest.hpp"
#include "scenes.hpp"

namespace platforms {
namespace {

constexpr int ticks = 150;

struct Owner {};

/// A scene that has gone wrong would have a steady hash too.
[[noreturn]] void give_up(const stance::Diagnostic& diagnostic) {
  std::fputs(stance::to_string(diagnostic).c_str(), stderr);
  std::exit(2);
}

std::string text_of_sheet(const std::string& name) {
  const std::string path = PLATFORMS_DIR "/sheets/" + name + ".csv";
  std::ostringstream text;
  if (!(text << std::ifstream{path}.rdbuf())) give_up({.file = path, .cell{}, .message = "cannot be read", .text{}});
  return text.str();
}

/// `used` names a sheet that the chart uses.
stance::Draft read(const std::string& name, int agents, const std::string& used = {}) {
  const std::string cast = "agent,chart,count\nmob," + name + "," + std::to_string(agents);
  if (used.empty()) return stance::read_sheets({{name + ".csv", text_of_sheet(name)}, {"cast.csv", cast}}).value();
  return stance::read_sheets(
             {{name + ".csv", text_of_sheet(name)}, {used + ".csv", text_of_sheet(used)}, {"cast.csv", cast}})
      .value();
}

struct Run {
  void write(Hashes& hashes, const std::string& name) const {
    hashes[name + ".seen"] = seen.value();
    hashes[name + ".state"] = state.value();
  }

  Digest seen;
  Digest state;
};

/// An observer keeps a crowd from changing state in batches, so not every run has one.
Run run_world(const stance::Draft& draft, double rate, bool observed) {
  Run run;
  stance::World world{{.rate = rate, .seed = 0xFEDCBA9876543210, .report = give_up}};
  if (observed) world.observe([&run](const stance::Record& record) { run.seen.add(record); });
  world.load(draft).value();
  for (int tick = 1; tick <= ticks; ++tick) {
    world.step();
    run.state.add(world.hash());
    if (tick % 50 != 0) continue;
    for (const stance::AgentId agent : world.agents()) {
      for (const stance::Variable& variable : world.variables(agent)) run.seen.add(variable.value);
      for (const std::string_view state : world.states(agent)) run.seen.add(state);
    }
    run.seen.add(world.mail().pending, world.mail().delivered, world.mail().undeliverable);
  }
  return run;
}

/// `frame(tick)` gives that tick's length.
template <class Frame>
Run run_machine(const stance::Draft& draft, const std::string& name, Frame frame) {
  Run run;
  const auto chart = stance::Builder<Owner>{draft, name}.call("note", [](Owner&, float) {}).build().value();
  const auto post = [&run](const stance::Recipient&, const stance::Message&, stance::Seconds after) {
    run.seen.add(after.count);
  };
  Owner owner;
  stance::Machine<Owner> machine;
  machine.observe([&run](const stance::Record& record) { run.seen.add(record); });
  machine.start(owner, chart, {.rate = 47.3, .seed = 11, .stream = 5, .post = post, .report = give_up});
  for (std::size_t tick = 0; tick < 4 * ticks; ++tick) {
    const stance::Seconds dt = frame(tick);
    run.seen.add(dt.count);
    machine.update(owner, dt);
    run.state.add(machine.hash(owner));
  }
  return run;
}

stance::Seconds odd_frame(std::size_t tick) {
  constexpr std::array lengths{0.0166667, 0.033, 0.0, 0.007123456789, 0.1, 1e-7, 0.02114164904862579, 0.31};
  return lengths[tick * tick / 3 % lengths.size()];
}

/// These become seconds in a header, so under the game's flags.
stance::Seconds clock_frame(std::size_t tick) { return std::chrono::microseconds{9001 + tick * 7919 % 20011}; }

}  // namespace

void run_charts(Hashes& hashes) {
  for (const std::string name :
       {"arithmetic", "chance", "clocks", "denormals", "extremes", "mail", "nesting", "timers"}) {
    const std::string used = name == "clocks" ? "swing" : "";
    const stance::Draft few = read(name, 9, used);
    run_world(few, 59.94, true).write(hashes, name + ".few");
    run_world(read(name, 600, used), 23.976, false).write(hashes, name + ".crowd");
    run_machine(few, name, odd_frame).write(hashes, name + ".machine");
  }
  run_machine(read("timers", 1), "timers", clock_frame).write(hashes, "chrono.machine");
}

}  // namespace platforms
