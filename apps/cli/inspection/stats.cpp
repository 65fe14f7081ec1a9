// Writes the output of --stats: the time spent in each state, and the rows that never fired.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "inspection/outputs.hpp"
#include "studio/sentences/rows.hpp"
#include "studio/sentences/sentences.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

using nlohmann::json;

std::string time_in_states(const json& chart, double rate, const StreamInfo& stream) {
  const json& states = chart.at("states");
  const auto path = [](const json& state) { return printable(state.at("path").get<std::string>()); };
  std::size_t width = 5;
  for (const json& state : states) width = std::max(width, std::min<std::size_t>(columns(path(state)), 40));
  const std::string heading =
      fmt::format("  {}  {:>6}  {:>12}  {:>11}", padded("state", width), "share", "time each", "entries");
  std::string text = stream.styled(Style::dim, heading) + "\n";
  const double all = std::max(states.at(0).at("ticks").get<double>(), 1.0);
  const double agents = std::max(chart.at("agents").get<double>(), 1.0);
  for (std::size_t index = 1; index < states.size(); ++index) {
    const json& state = states[index];
    const double ticks = state.at("ticks");
    text += fmt::format("  {}  {:5.1f}%  {:11.2f}s  {:>11}\n", padded(path(state), width), 100 * ticks / all,
                        ticks / agents / rate, with_commas(state.at("entries")));
  }
  return text;
}

std::string cause_line(const NeverFired& cause) {
  std::string text;
  for (const Span& span : cause.words) text += span.font == Span::Font::code ? '`' + span.text + '`' : span.text;
  if (const json* miss = cause.miss) {
    text += fmt::format(" See --why {}@{}", miss->at(5).get<std::string>(), miss->at(3).dump());
  }
  return "      " + printable(text) + "\n";
}

std::string rows_never_fired(const json& chart, const StreamInfo& stream) {
  std::string lines;
  std::size_t count = 0;
  for (const NeverFired& cause : rows_that_never_fired(chart)) {
    const json& row = chart.at("rows")[cause.row];
    ++count;
    lines += fmt::format("    {}  {}\n", stream.styled(Style::dim, printable(origin_of(row))),
                         printable(row_text(row, chart)));
    lines += cause_line(cause);
  }
  if (count == 0) return "  Every row fired.\n";
  return fmt::format("  {} of {} never fired:\n{}", with_commas(count), counted(chart.at("rows").size(), "row"), lines);
}

}  // namespace

std::string statistics(const json& trace, const StreamInfo& stream) {
  std::string text;
  for (const json& chart : trace.at("charts")) {
    text += fmt::format("{}{}, {}\n", text.empty() ? "" : "\n",
                        stream.styled(Style::bold, "Chart " + printable(chart.at("name").get<std::string>())),
                        counted(chart.at("agents"), "agent"));
    text += time_in_states(chart, trace.at("rate"), stream) + rows_never_fired(chart, stream);
  }
  return text.empty() ? "No agent ran.\n" : text;
}

}  // namespace stance::cli
