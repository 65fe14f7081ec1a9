// The town's command line, and the report that it prints with --headless.
#include <fmt/format.h>

#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <stance/files.hpp>
#include <stdexcept>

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
  std::optional<std::int64_t> ticks;
  bool headless = false;
  bool debug = false;
  std::string screenshot;
  std::string sheets = TOWN_SHEETS;
  std::string folk;  // A file that is read in place of folk.md.
};

void declare(CLI::App& app, Options& options) {
  example::add_whole<std::uint64_t>(app, "--seed", options.seed, "Seed the dice; 0 by default");
  app.add_flag("--headless", options.headless, "Run a day with no display, as fast as possible, and print a report");
  app.add_flag("--debug", options.debug, example::debug_help);
  example::add_ticks(app, options.ticks);
  example::add_path(app, "--screenshot", options.screenshot, "Save the last frame")->type_name("FILE.png");
  example::add_path(app, "--sheets", options.sheets, "Read the sheets from this folder")->type_name("FOLDER");
  // This option of release 0.1 is hidden.
  example::add_path(app, "--sheet", options.folk, "")->group("");
}

/// Loads the sheets with another file in place of folk.md. `stance::load` takes one folder, so they are copied to one.
stance::Result<stance::Draft> load_with_folk(const Options& options, const std::filesystem::path& copy) {
  namespace fs = std::filesystem;
  stance::Result<stance::Draft> alone = stance::load(options.folk);
  if (!alone || fs::is_directory(options.folk)) return alone;
  if (!fs::create_directory(copy)) throw std::runtime_error{"'" + copy.string() + "' exists already; try again"};
  const auto remove = [](const fs::path* folder) {
    std::error_code ignored;
    fs::remove_all(*folder, ignored);
  };
  const std::unique_ptr<const fs::path, decltype(remove)> remover{&copy, remove};
  fs::copy(options.sheets, copy);
  fs::remove(copy / "folk.md");
  fs::copy_file(options.folk, (copy / "folk").replace_extension(fs::path{options.folk}.extension()));
  return stance::load(copy);
}

/// Makes messages about that copy name the files from which it was made.
std::string with_real_paths(std::string text, const Options& options, const std::filesystem::path& copy) {
  const auto replace = [&text](const std::string& from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
      text.replace(at, from.size(), to);
  };
  replace((copy / "folk").replace_extension(std::filesystem::path{options.folk}.extension()).string(), options.folk);
  replace(copy.string(), options.sheets);
  return text;
}

void print_report(const Town& town) {
  const Population population = town.population();
  fmt::print("frames: {}\nday: {}\nhour: {}\ntownsfolk: {}\n", town.tick(), town.day(), static_cast<int>(town.hour()),
             population.people.size());
  for (std::size_t i = 0; i < activity_names.size(); ++i)
    fmt::print("{}: {}\n", activity_names[i], population.doing[i]);
  fmt::print("telling: {}\nheard: {}\nletters: {}\n", population.telling, population.heard, town.letters());
}

void play(const stance::Draft& draft, const Options& options) {
  Town town{draft, options.seed};
  const auto reload = [&town](const stance::Draft& sheets) { return town.reload(sheets); };
  example::Debugging debugging{options.debug, {.sheets = options.sheets, .title = "The town", .reload = reload}};
  if (options.headless) {
    while (town.tick() < options.ticks.value_or(ticks_per_day)) {
      debugging.wait_until_it_may_step(town.world());
      town.step();
    }
    print_report(town);
  } else {
    run_in_window(town, debugging, options.ticks.value_or(std::numeric_limits<std::int64_t>::max()));
  }
  if (!options.screenshot.empty())
    save_png(options.screenshot, scene_size, [&](Canvas& canvas) { draw(canvas, town); });
}

int play_with_folk(const Options& options) {
  const std::filesystem::path copy =
      std::filesystem::temp_directory_path() / fmt::format("stance-town-{}", std::random_device{}());
  try {
    const stance::Result<stance::Draft> draft = load_with_folk(options, copy);
    std::fputs(with_real_paths(to_string(draft.diagnostics()), options, copy).c_str(), stderr);
    if (!draft) return failure;
    play(draft.value(), options);
    return 0;
  } catch (const std::runtime_error& error) {
    if (!std::string_view{error.what()}.starts_with("the sheets")) throw;  // It is not one of the Town's refusals.
    throw std::runtime_error{fmt::format(
        "{}\n'{}' is read in place of folk.md in {}. Like that sheet, it needs the float variables 'x' and 'y', and "
        "must not declare what world.md declares.",
        with_real_paths(error.what(), options, copy), options.folk, options.sheets)};
  }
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

  if (!options.folk.empty()) {
    // The studio would show and edit the folder's own folk.md.
    if (!options.debug) return play_with_folk(options);
    std::fputs("error: --debug needs the sheets in one folder; give --sheets FOLDER, and not --sheet\n", stderr);
    return wrong_usage;
  }
  const stance::Result<stance::Draft> draft = stance::load(options.sheets);
  std::fputs(to_string(draft.diagnostics()).c_str(), stderr);
  if (!draft) return failure;
  play(draft.value(), options);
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
