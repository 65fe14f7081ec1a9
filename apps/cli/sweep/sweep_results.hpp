// The finished runs of `stance sweep`, and the outputs that are made of them.
#pragma once

#include <span>

#include "commands.hpp"
#include "console.hpp"
#include "sweep/statistics.hpp"

namespace stance::cli {

struct SweepResults {
  /// The values of one measure, in the runs of one setting.
  struct Series {
    std::vector<double> values;
    bool are_bools = false;
    Summary summary{};
  };

  /// The names of the command's measures, then of whether --until was met, if it was given, and of the last tick.
  std::vector<std::string> series_names() const;
  /// `some` must not be empty.
  std::vector<Series> series_of(std::span<const SweepRun> some) const;
  /// Returns the runs of each setting that has any.
  std::vector<std::span<const SweepRun>> by_setting() const;
  /// Returns text such as "300 runs: 3 settings with 100 seeds each. Each run lasts 60 ticks."
  std::string heading() const;

  const SweepCommand& command;
  const SweepOptions& options;
  std::vector<SweepRun> runs;
};

/// Returns "until", "ticks" or "error".
std::string_view ended_by(const SweepRun& run);
/// A bool is 1 or 0. A float is the shortest decimal that reads back as it.
double number_of(const Value& measure);

/// Returns a table for each series, with a row for each setting.
std::string summary_tables(const SweepResults& results, const StreamInfo& stream);
/// Writes a .csv or .xlsx file with a row for each run.
void write_runs(const SweepResults& results, const std::string& path);
void write_sweep_report(const SweepResults& results, const std::string& path);

}  // namespace stance::cli
