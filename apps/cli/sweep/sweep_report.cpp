// Gathers what the page of a sweep shows. apps/inspector/sweep/scripts/data.js describes it.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "inspector/page.hpp"
#include "output_file.hpp"
#include "run_line.hpp"
#include "sweep/sweep_results.hpp"

namespace stance::cli {
namespace {

nlohmann::json setting_data(const SweepResults& results, std::span<const SweepRun> runs) {
  const SweepCommand& command = results.command;
  RunCommand replay;
  replay.path = command.path;
  replay.inputs = command.inputs;
  replay.encoding = command.encoding;
  replay.rate = command.rate;
  replay.constants = results.options.settings[runs[0].setting];
  replay.until = command.until;
  replay.ticks = results.options.ticks;
  nlohmann::json data{{"command", run_line(replay)}, {"values", nlohmann::json::array()}};
  for (const Constant& constant : replay.constants) data["values"].push_back(constant.value);
  for (const SweepRun& run : runs) {
    data["seeds"].push_back(std::to_string(run.seed));
    data["ends"].push_back(ended_by(run));
  }
  for (const auto& [values, are_bools, summary] : results.series_of(runs)) {
    data["series"].push_back({{"values", values},
                              {"bools", are_bools},
                              {"mean", summary.mean},
                              {"deviation", summary.deviation},
                              {"low", summary.low},
                              {"high", summary.high}});
  }
  return data;
}

}  // namespace

void write_sweep_report(const SweepResults& results, const std::string& path) {
  const SweepCommand& command = results.command;
  nlohmann::json data{{"world", command.path},
                      {"plan", results.heading()},
                      {"series", results.series_names()},
                      {"constants", nlohmann::json::array()},
                      {"settings", nlohmann::json::array()}};
  for (const auto& [name, values] : command.constants)
    data["constants"].push_back({{"name", name}, {"values", values}});
  for (const std::span<const SweepRun> runs : results.by_setting())
    data["settings"].push_back(setting_data(results, runs));
  write_output(detail::path_of(path), sweep_page(data));
}

}  // namespace stance::cli
