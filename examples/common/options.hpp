// Helpers for the command-line options that the examples share.
#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <optional>
#include <string>

namespace example {

/// Adds an option that takes a whole number. CLI11's own parser would read 010 as octal, and wrap a negative number
/// around.
template <class Number>
void add_whole(CLI::App& app, const std::string& flag, auto& target, const std::string& help) {
  const auto store = [flag, &target](const std::string& text) {
    Number number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || text.starts_with('-')) {
      throw CLI::ValidationError{
          flag, "needs a whole number from 0 to " + std::to_string(std::numeric_limits<Number>::max())};
    }
    target = number;
  };
  app.add_option_function<std::string>(flag, store, help)->type_name("N");
}

/// Parses a whole number of ticks, or a time such as `2s` or `250ms`. A time is rounded up to whole ticks.
inline std::optional<std::int64_t> parse_ticks(const std::string& text, double ticks_per_second) {
  const std::size_t unit_at = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::string digits = text.substr(0, unit_at);
  const std::string unit = text.substr(unit_at);
  if (unit.empty()) {
    std::int64_t ticks = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), ticks);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional{ticks} : std::nullopt;
  }
  char* end = nullptr;
  const double ticks = std::strtod(digits.c_str(), &end) * ticks_per_second / (unit == "ms" ? 1000 : 1);
  if (digits.empty() || *end != '\0' || (unit != "s" && unit != "ms") || ticks > 1e15) return std::nullopt;
  return static_cast<std::int64_t>(std::ceil(ticks - 0.01));  // A rounding error must not add a tick.
}

/// Adds the option `--ticks`, for a game that runs 60 ticks a second. `--frames`, its name in release 0.1, is hidden.
inline void add_ticks(CLI::App& app, std::optional<std::int64_t>& target) {
  const auto add = [&](const std::string& flag) {
    const auto store = [flag, &target](const std::string& text) {
      target = parse_ticks(text, 60);
      if (!target) throw CLI::ValidationError{flag, "needs a whole number or a time, such as 90, 2s or 250ms"};
    };
    return app.add_option_function<std::string>(flag, store,
                                                "Stop after N ticks, of 60 a second, or a time such as 2s");
  };
  add("--ticks")->type_name("N|TIME");
  add("--frames")->group("");
}

CLI::Option* add_path(CLI::App& app, const std::string& flag, auto& target, const std::string& help) {
  const auto not_empty = [](const std::string& text) { return text.empty() ? "needs a path" : ""; };
  return app.add_option(flag, target, help)->check(not_empty);
}

}  // namespace example
