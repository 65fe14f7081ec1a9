// The tower defence's command line, and the report that it prints with --headless.
#include <fmt/format.h>

#include <cstdio>

#include "common/options.hpp"
#include "common/png.hpp"
#include "picture.hpp"
#include "window.hpp"

namespace towers {
namespace {

constexpr int failure = 1;
constexpr int wrong_usage = 2;
constexpr std::int64_t ticks_per_hour = std::int64_t{3600} * ticks_per_second;

struct Options {
  std::uint64_t seed = 0;
  std::optional<std::int64_t> ticks;
  bool autoplay = false;
  bool headless = false;
  bool debug = false;
  std::string screenshot;
  std::string sheets = TOWERS_SHEETS;
};

void declare(CLI::App& app, Options& options) {
  example::add_whole<std::uint64_t>(app, "--seed", options.seed, "Seed the dice; 0 by default");
  app.add_flag("--autoplay", options.autoplay, "Let a chart buy the towers");
  app.add_flag("--headless", options.headless, "Play with no display, as fast as possible, and print a report");
  app.add_flag("--debug", options.debug, example::debug_help);
  example::add_ticks(app, options.ticks);
  example::add_path(app, "--screenshot", options.screenshot, "Save the last frame")->type_name("FILE.png");
  example::add_path(app, "--sheets", options.sheets, "Read the sheets from this folder")->type_name("FOLDER");
}

void play_headless(Game& game, example::Debugging& debugging, std::int64_t last_tick) {
  while (game.tick() < last_tick && game.phase() != Phase::won && game.phase() != Phase::lost) {
    debugging.wait_until_it_may_step(game.world());
    game.step();
  }
  constexpr std::array results{"undecided", "undecided", "won", "lost"};  // in the order of Phase
  const Scene scene = game.scene();
  fmt::print("result: {}\nticks: {}\nwave: {}\nlives: {}\ngold: {}\ntowers: {}\n",
             results[static_cast<std::size_t>(scene.phase)], game.tick(), scene.wave, scene.lives, scene.gold,
             scene.towers.size());
}

int run(int count, char** arguments) {
  Options options;
  CLI::App app{"A tower defence whose whole logic is sheets.", "stance-towers"};
  declare(app, options);
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : wrong_usage;
  }

  Session session{options.sheets, options.seed, options.autoplay};
  const auto reload = [&session](const stance::Draft& sheets) {
    return session.reload(stance::Result<stance::Draft>{sheets});
  };
  example::Debugging debugging{options.debug, {.sheets = options.sheets, .title = "Towers", .reload = reload}};
  if (options.headless) {
    play_headless(session.game(), debugging, options.ticks.value_or(ticks_per_hour));
  } else {
    run_in_window(session, debugging, options.ticks.value_or(std::numeric_limits<std::int64_t>::max()));
  }
  if (!options.screenshot.empty())
    save_png(options.screenshot, scene_size, [&](Canvas& canvas) { draw(canvas, session.game().scene(), {}); });
  return 0;
}

}  // namespace
}  // namespace towers

int main(int count, char** arguments) {
  try {
    return towers::run(count, arguments);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return towers::failure;
  }
}
