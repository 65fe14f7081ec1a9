// Groups the runs of a sweep, and sums them up for the terminal.
#include "sweep/sweep_results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "text.hpp"

namespace stance::cli {
namespace {

using TextTable = std::vector<std::vector<std::string>>;

// The first row is the header. The first `labels` columns are aligned to the left, and the others to the right.
std::string aligned_table(const TextTable& rows, std::size_t labels, const StreamInfo& stream) {
  std::vector<std::size_t> widths(rows[0].size());
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], columns(row[column]));
  }
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string space(widths[column] - columns(row[column]), ' ');
      line += "  " + (column < labels ? row[column] + space : space + row[column]);
    }
    text += (&row == rows.data() ? stream.styled(Style::dim, line) : line) + '\n';
  }
  return text;
}

// All figures of one table have as many decimals as its largest needs for four digits.
int decimals_for(const std::vector<Summary>& summaries) {
  double largest = 0;
  for (const Summary& summary : summaries) {
    for (const double figure : {summary.mean, summary.deviation}) {
      if (std::isfinite(figure)) largest = std::max(largest, std::abs(figure));
    }
  }
  return largest == 0 ? 1 : std::clamp(3 - static_cast<int>(std::floor(std::log10(largest))), 1, 12);
}

std::vector<std::string> figure_cells(const Summary& summary, int decimals, bool are_bools, std::size_t runs) {
  const auto fixed = [&](double figure) { return std::isnan(figure) ? "-" : fmt::format("{:.{}f}", figure, decimals); };
  std::vector<std::string> cells{fixed(summary.mean), fixed(summary.deviation),
                                 std::isnan(summary.low) ? "-" : fixed(summary.low) + " to " + fixed(summary.high)};
  if (are_bools) {
    const auto times = static_cast<std::uint64_t>(std::llround(summary.mean * static_cast<double>(runs)));
    cells.push_back(fmt::format("{} of {}", with_commas(times), with_commas(runs)));
  } else {
    cells.insert(cells.end(), {fmt::format("{:.7g}", summary.least), fmt::format("{:.7g}", summary.most)});
  }
  return cells;
}

}  // namespace

std::string_view ended_by(const SweepRun& run) { return run.had_error ? "error" : run.met_until ? "until" : "ticks"; }

double number_of(const Value& measure) {
  if (const float* real = std::get_if<float>(&measure)) return parse_real(detail::shortest_text(*real)).value_or(*real);
  if (const bool* truth = std::get_if<bool>(&measure)) return *truth ? 1 : 0;
  return std::get<std::int32_t>(measure);
}

std::vector<std::string> SweepResults::series_names() const {
  std::vector<std::string> names;
  for (const Measure& measure : command.measures) names.push_back(measure.name);
  if (command.until) names.emplace_back("met --until");
  names.emplace_back("last tick");
  return names;
}

std::vector<SweepResults::Series> SweepResults::series_of(std::span<const SweepRun> some) const {
  std::vector<Series> all;
  const auto add = [&](bool are_bools, auto value_of) {
    Series& series = all.emplace_back(Series{std::vector<double>(some.size()), are_bools});
    std::ranges::transform(some, series.values.begin(), value_of);
    series.summary = summarize(series.values, are_bools);
  };
  for (std::size_t index = 0; index < command.measures.size(); ++index)
    add(std::holds_alternative<bool>(some[0].measures[index]),
        [&](const SweepRun& run) { return number_of(run.measures[index]); });
  if (command.until) add(true, [](const SweepRun& run) { return run.met_until ? 1.0 : 0.0; });
  add(false, [](const SweepRun& run) { return static_cast<double>(run.tick); });
  return all;
}

std::vector<std::span<const SweepRun>> SweepResults::by_setting() const {
  std::vector<std::span<const SweepRun>> groups;
  for (auto first = runs.begin(); first != runs.end(); first += std::ssize(groups.back()))
    groups.emplace_back(first, std::ranges::upper_bound(first, runs.end(), first->setting, {}, &SweepRun::setting));
  return groups;
}

std::string SweepResults::heading() const {
  const std::size_t settings = options.settings.size();
  const std::string seeds = counted(options.seeds, "seed");
  const std::string plan = settings == 1 ? seeds : fmt::format("{} with {} each", counted(settings, "setting"), seeds);
  const std::string shard =
      options.shards == 1 ? "" : fmt::format(", in shard {} of {}", options.shard, options.shards);
  const std::string ticks = counted(static_cast<std::size_t>(options.ticks), "tick");
  const std::string end = command.until ? fmt::format("until {}, for at most {}", *command.until, ticks) : ticks;
  return fmt::format("{}{} {}{}. Each run lasts {}.", counted(runs.size(), "run"),
                     runs.size() == settings * options.seeds ? ":" : " out of", plan, shard, end);
}

std::string summary_tables(const SweepResults& results, const StreamInfo& stream) {
  const std::vector<std::span<const SweepRun>> groups = results.by_setting();
  const std::vector<std::string> names = results.series_names();
  std::vector<std::vector<Summary>> summaries(names.size());
  std::vector<bool> are_bools(names.size());
  for (const std::span<const SweepRun> group : groups) {
    const std::vector<SweepResults::Series> series = results.series_of(group);
    for (std::size_t index = 0; index < names.size(); ++index) {
      summaries[index].push_back(series[index].summary);
      are_bools[index] = series[index].are_bools;
    }
  }
  // The last tick is the same in every run unless --until can end one.
  const std::size_t shown = names.size() - (results.command.until || names.size() == 1 ? 0 : 1);
  std::string text;
  for (std::size_t index = 0; index < shown && !groups.empty(); ++index) {
    TextTable rows(1);
    for (const SweptConstant& constant : results.command.constants) rows[0].push_back(printable(constant.name));
    const std::size_t labels = rows[0].size();
    rows[0].insert(rows[0].end(), {"mean", "std dev", "95% interval", are_bools[index] ? "true in" : "least"});
    if (!are_bools[index]) rows[0].emplace_back("most");
    const int decimals = are_bools[index] ? 3 : decimals_for(summaries[index]);
    for (std::size_t group = 0; group < groups.size(); ++group) {
      std::vector<std::string>& row = rows.emplace_back();
      for (const Constant& constant : results.options.settings[groups[group][0].setting])
        row.push_back(printable(constant.value));
      for (std::string& cell : figure_cells(summaries[index][group], decimals, are_bools[index], groups[group].size()))
        row.push_back(std::move(cell));
    }
    text += fmt::format("\n{}\n{}", stream.styled(Style::bold, printable(names[index])),
                        aligned_table(rows, labels, stream));
  }
  return text;
}

}  // namespace stance::cli
