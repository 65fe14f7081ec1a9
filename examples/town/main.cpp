// The town's command line, and the report that it prints with --headless.
#include <fmt/format.h>

#include <cstdio>
#include <stance/files.hpp>

#include "common/options.hpp"
#include "common/png.hpp"
#include "picture.hpp"
#include "window.hpp"

namespace town {
namespace {

constexpr int failure = 1;
constexpr int wrong_usage = 2;
constexpr std::int64_t ticks_per_day = std::int64_t{48} * ticks_per_second;

struct Options {
  std::uint64_t seed = 0;
  std::optional<std::int64_t> frames;
  bool headless = false;
  bool debug = false;
  std::string screenshot;
  std::string sheets = TOWN_SHEETS;
};

void declare(CLI::App& app, Options& options) {
  example::add_whole<std::uint64_t>(app, "--seed", options.seed, "Seed the dice; 0 by default");
  app.add_flag("--headless", options.headless, "Run a day with no display, as fast as possible, and print a report");
  app.add_flag("--debug", options.debug, example::debug_help);
  example::add_frames(app, options.frames, "Stop after N ticks, of 60 a second, or a time such as 2s");
  example::add_path(app, "--screenshot", options.screenshot, "Save the last frame")->type_name("FILE.png");
  example::add_path(app, "--sheets", options.sheets, "Read the sheets from this folder")->type_name("FOLDER");
}

void print_report(const Town& town) {
  const Population population = town.population();
  fmt::print("frames: {}\nday: {}\nhour: {}\ntownsfolk: {}\n", town.tick(), town.day(), static_cast<int>(town.hour()),
             population.people.size());
  for (std::size_t i = 0; i < activity_names.size(); ++i)
    fmt::print("{}: {}\n", activity_names[i], population.doing[i]);
  fmt::print("telling: {}\nheard: {}\nletters: {}\n", population.telling, population.heard, town.letters());
}

int run(int count, char** arguments) {
  Options options;
  CLI::App app{"A rumour spreads among 100,000 townsfolk, whose logic is in sheets.", "stance-town"};
  declare(app, options);
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : wrong_usage;
  }

  const stance::Result<stance::Draft> draft = stance::load(options.sheets);
  std::fputs(to_string(draft.diagnostics()).c_str(), stderr);
  if (!draft) return failure;
  Town town{draft.value(), options.seed};
  const auto reload = [&town](const stance::Draft& sheets) { return town.reload(sheets); };
  example::Debugging debugging{options.debug, {.sheets = options.sheets, .title = "The town", .reload = reload}};
  if (options.headless) {
    while (town.tick() < options.frames.value_or(ticks_per_day)) {
      debugging.wait_until_it_may_step(town.world());
      town.step();
    }
    print_report(town);
  } else {
    run_in_window(town, debugging, options.frames.value_or(std::numeric_limits<std::int64_t>::max()));
  }
  if (!options.screenshot.empty())
    save_png(options.screenshot, scene_size, [&](Canvas& canvas) { draw(canvas, town); });
  return 0;
}

}  // namespace
}  // namespace town

int main(int count, char** arguments) {
  try {
    return town::run(count, arguments);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return town::failure;
  }
}
