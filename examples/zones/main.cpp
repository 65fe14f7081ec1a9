// Runs one zone of the town through a NATS server, or all zones in this process. cluster.py starts it.
#include <deque>
#include <iostream>
#include <stance/files.hpp>

#include "broker.hpp"
#include "common/options.hpp"

namespace zones {
namespace {

constexpr int failure = 1;
constexpr int wrong_usage = 2;
constexpr std::int64_t ticks_per_save = 100;

struct Options {
  Plan plan;
  std::int64_t ticks = 1200;
  std::string server;
  std::optional<int> zone;
  std::filesystem::path save;
};

void declare(CLI::App& app, Options& options) {
  app.add_option("--zones", options.plan.zones, "Split the town into this many strips")->check(CLI::Range(1, 64));
  app.add_option("--people", options.plan.people, "The number of people in all zones")->check(CLI::Range(0, 2'000'000));
  example::add_whole<std::uint64_t>(app, "--seed", options.plan.seed, "The seed; 0 by default");
  example::add_whole<std::int64_t>(app, "--ticks", options.ticks, "Stop on this tick; 1200 by default");
  CLI::Option* server =
      app.add_option("--server", options.server, "Use this NATS server. Alone, it creates the stream");
  CLI::Option* save = example::add_path(app, "--save", options.save, "Keep the zone's save here, and go on from it");
  app.add_option("--zone", options.zone, "Run only this zone, counted from 0")->needs(server, save);
}

template <class T>
bool print_diagnostics(const stance::Result<T>& result) {
  std::cerr << to_string(result.diagnostics());
  return static_cast<bool>(result);
}

void run_all_zones(const stance::Draft& sheets, const Options& options) {
  std::deque<Zone> zones;
  for (int number = 0; number < options.plan.zones; ++number) zones.emplace_back(sheets, options.plan, number);
  while (zones[0].tick() < options.ticks) {
    std::vector<std::vector<Batch>> inboxes(zones.size());
    for (Zone& zone : zones) {
      auto inbox = inboxes.begin();
      for (Batch& batch : zone.step()) (inbox++)->push_back(std::move(batch));
    }
    for (std::size_t number = 0; number < zones.size(); ++number) zones[number].receive(inboxes[number]);
  }
  for (Zone& zone : zones) std::cout << zone.report() << "\n";
}

int run_one_zone(const stance::Draft& sheets, const Options& options, int number) {
  std::optional<stance::Save> save;
  if (exists(options.save)) {
    const stance::Result<stance::Save> read = stance::read_save(options.save);
    if (!print_diagnostics(read)) return failure;
    save = read.value();
  }
  Zone zone{sheets, options.plan, number, save};
  Broker broker{options.server};
  broker.subscribe(number, options.plan.zones);
  std::cout << R"({"started":)" << zone.tick() << "}" << std::endl;
  while (zone.tick() < options.ticks) {
    const std::vector<Batch> batches = zone.step();
    broker.send(zone.tick(), batches);
    zone.receive(broker.receive(zone.tick()));
    // The zones need not save on the same tick, so they take turns.
    if (zone.tick() % ticks_per_save != number * ticks_per_save / options.plan.zones) continue;
    if (!print_diagnostics(stance::write_save(options.save, zone.save()))) return failure;
    broker.forget_earlier_batches();
    std::cout << R"({"saved":)" << zone.tick() << "}" << std::endl;
  }
  std::cout << zone.report() << "\n";
  return 0;
}

int run(int count, char** arguments) {
  Options options;
  CLI::App app{"The town, split into zones. It prints lines of JSON.", "stance-zones"};
  declare(app, options);
  try {
    app.parse(count, arguments);
    if (options.zone && (*options.zone < 0 || *options.zone >= options.plan.zones))
      throw CLI::ValidationError{"--zone", "must be from 0 to one less than --zones"};
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : wrong_usage;
  }
  const stance::Result<stance::Draft> sheets = stance::load(ZONES_SHEETS);
  if (!print_diagnostics(sheets)) return failure;
  if (options.zone) return run_one_zone(sheets.value(), options, *options.zone);
  options.server.empty() ? run_all_zones(sheets.value(), options) : Broker{options.server}.create_stream();
  return 0;
}

}  // namespace
}  // namespace zones

int main(int count, char** arguments) {
  try {
    return zones::run(count, arguments);
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << "\n";
    return zones::failure;
  }
}
