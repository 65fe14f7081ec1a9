// The duel's command line, and the report that it prints with --headless.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <fstream>
#include <map>
#include <stdexcept>
#include <string>

#include "common/options.hpp"
#include "frontend/studio.hpp"
#include "frontend/window.hpp"
#include "rules/fight.hpp"
#include "rules/options.hpp"

namespace duel {
namespace {

constexpr int failure = 1;
constexpr int wrong_usage = 2;

/// The limit is an hour of play, because a designer can write sheets whose fight never ends.
constexpr std::int64_t longest_fight = std::int64_t{3600} * steps_per_second;

using StepsInState = std::map<std::string, std::int64_t>;

void declare(CLI::App& app, Options& options) {
  app.add_flag("--autoplay", options.autoplay, "Let a chart play the player");
  app.add_flag("--hard", options.hard, "Fight the elder heron, a harder boss");
  example::add_whole<std::uint64_t>(app, "--seed", options.seed, "Seed the dice; 0 by default");
  app.add_flag("--headless", options.headless, "Fight with no display, as fast as possible, and print a report");
  example::add_ticks(app, options.frames);
  example::add_path(app, "--screenshot", options.screenshot, "Save the last frame")->type_name("FILE.png");
  app.add_flag("--debug", options.debug, "Show boxes and states, as F1 does, and print the studio's address");
  example::add_path(app, "--sheets", options.sheets, "Read the sheets from this folder")->type_name("FOLDER");
}

const char* winner(Outcome outcome) {
  switch (outcome) {
    case Outcome::player_won: return "player";
    case Outcome::boss_won: return "boss";
    case Outcome::undecided: break;
  }
  return "none";
}

void print_fighter(std::string_view name, const Fighter& fighter, const StepsInState& states) {
  fmt::print("\n{}: {} of {} hit points\n", name, fighter.hit_points, full_health);
  for (const auto& [state, steps] : states) {
    fmt::print("  {:<12} {:7.2f} s\n", state, static_cast<double>(steps) * step_time);
  }
}

int run_headless(const Options& options, LiveSheets& sheets) {
  bool faulty = false;
  const auto report = [&faulty, print = print_once()](const stance::Diagnostic& diagnostic) {
    faulty = faulty || diagnostic.severity == stance::Severity::error;
    print(diagnostic);
  };
  Fight fight{sheets.charts().value(),
              {.seed = options.seed,
               .autoplay = options.autoplay,
               .hard = options.hard,
               .report = report,
               .tracer = options.tracer}};
  example::Debugging debugging{options.debug, debug_options(options, sheets, [&] { return &fight; })};
  StepsInState player;
  StepsInState boss;
  while (fight.outcome() == Outcome::undecided && fight.steps() < options.frames.value_or(longest_fight)) {
    debugging.wait_until_it_may_step([&] { return machines_of(&fight); });
    fight.step();
    ++player[std::string{fight.player().machine.current()}];
    ++boss[std::string{fight.boss().machine.current()}];
  }

  fmt::print("winner: {}\nduration: {:.2f} s ({} frames)\n", winner(fight.outcome()), fight.seconds(), fight.steps());
  print_fighter("player", fight.player(), player);
  print_fighter("boss", fight.boss(), boss);
  if (fight.outcome() == Outcome::undecided && !options.frames) {
    std::fputs("error: nobody has won after an hour of play; check the sheets, or give --ticks\n", stderr);
    faulty = true;
  }
  if (!options.screenshot.empty() && !save_screenshot(fight, options.screenshot, options.debug)) return failure;
  return faulty ? failure : 0;
}

int run(int count, char** arguments) {
  Options options{.sheets = DUEL_SHEETS};
  CLI::App app{"A boss fight, built on Stance's character kit.", "stance-duel"};
  declare(app, options);
  std::string trace_path;
  app.add_option("--trace", trace_path, "Record the fight, for `stance view`")->type_name("FILE.json");
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : wrong_usage;
  }

  LiveSheets sheets{options.sheets};
  const stance::Result<Charts>& charts = sheets.charts();
  std::fputs(to_string(charts.diagnostics()).c_str(), stderr);
  if (!charts) return failure;
  if (options.hard && !charts->hard_boss) {
    throw std::runtime_error{"--hard needs a sheet named hard_boss in '" + options.sheets.string() + "'"};
  }
  std::ofstream trace;
  if (app.count("--trace") > 0) {
    trace.open(trace_path, std::ios::binary);
    if (!trace) throw std::runtime_error{"cannot write the trace to '" + trace_path + "'"};
    options.tracer.emplace(stance::TracerOptions{.title = "The duel"});
  }
  const int status = options.headless ? run_headless(options, sheets) : play(options, sheets);
  if (options.tracer && !(trace << options.tracer->json()).flush())
    throw std::runtime_error{"the trace could not be written whole"};
  return status;
}

}  // namespace
}  // namespace duel

int main(int count, char** arguments) {
  try {
    return duel::run(count, arguments);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return duel::failure;
  }
}
