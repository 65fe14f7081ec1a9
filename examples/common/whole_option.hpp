// An option that takes a whole number.
#pragma once

#include <CLI/CLI.hpp>
#include <charconv>
#include <limits>
#include <string>

namespace example {

/// CLI11 alone would read 010 as octal, and wrap a negative number round.
template <class Number>
Number whole_number(const std::string& option, const std::string& text) {
  Number number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size() || text.starts_with('-')) {
    throw CLI::ValidationError{option,
                               "needs a whole number from 0 to " + std::to_string(std::numeric_limits<Number>::max())};
  }
  return number;
}

}  // namespace example
