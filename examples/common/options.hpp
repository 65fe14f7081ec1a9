// Helpers for the command-line options that the examples share.
#pragma once

#include <CLI/CLI.hpp>
#include <charconv>
#include <limits>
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

CLI::Option* add_path(CLI::App& app, const std::string& flag, auto& target, const std::string& help) {
  const auto not_empty = [](const std::string& text) { return text.empty() ? "needs a path" : ""; };
  return app.add_option(flag, target, help)->check(not_empty);
}

}  // namespace example
