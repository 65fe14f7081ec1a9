// Reads the numbers of ticks and the times that a user types.
#include "ticks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "console.hpp"
#include "text.hpp"

namespace stance::cli {

std::optional<std::int64_t> parse_ticks(std::string_view text, double rate) {
  constexpr double maximum = 1e15;  // Whole numbers this large are exact in a double.
  if (const auto whole = parse_whole(text); whole && *whole <= INT64_MAX) return static_cast<std::int64_t>(*whole);
  const std::size_t unit_at = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::string unit = detail::fold(trim(text.substr(unit_at)));
  const std::optional<double> number = parse_real(text.substr(0, unit_at));
  if (!number) return std::nullopt;

  double ticks = *number;
  if (unit == "s" || unit == "ms") {
    const double length = *number * rate / (unit == "ms" ? 1000 : 1);
    const bool nearly_whole = std::abs(length - std::round(length)) <= std::max(0.01, std::ldexp(length, -22));
    ticks = std::max(nearly_whole ? std::round(length) : std::ceil(length), *number > 0 ? 1.0 : 0.0);
  } else if (!unit.empty() && unit != "tick" && unit != "ticks") {
    return std::nullopt;
  }
  if (ticks > maximum || ticks != std::floor(ticks)) return std::nullopt;
  return static_cast<std::int64_t>(ticks);
}

bool resolve_times(RunCommand& command, double rate, Console& console) {
  bool succeeded = true;
  const auto ticks_of = [&](std::string_view flag, const std::string& text) {
    const std::optional<std::int64_t> ticks = parse_ticks(text, rate);
    if (!ticks) console.error(fmt::format("{}: {} is too many ticks to count at rate {:g}", flag, text, rate));
    succeeded = succeeded && ticks;
    return ticks.value_or(0);
  };
  const RunTimes& times = command.times;
  command.status_every = ticks_of("--status-every", times.status_every);
  for (const auto& [agent, time] : times.why) command.why_queries.push_back({agent, ticks_of("--why", time)});

  if (times.ticks) {
    command.ticks = ticks_of("--ticks", *times.ticks);
  } else if (command.until && !command.watch) {
    command.ticks = max_until_ticks;
  } else if (command.interactive) {
    command.ticks = 0;
  } else if (!command.watch) {
    std::int64_t ticks = 60;
    for (const WhyQuery& query : command.why_queries) ticks = command.restore ? ticks : std::max(ticks, query.tick);
    command.ticks = ticks;
  }
  return succeeded;
}

}  // namespace stance::cli
