// Checks sheets, and returns the warnings in a short form.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "stance/check.hpp"
#include "support/play.hpp"

namespace stance::test {

using Warnings = std::vector<std::string>;

/// Returns each warning as "B3 the message". Any error fails the test.
inline Warnings warnings_of(const Result<>& checked, std::string_view about = {}) {
  EXPECT_TRUE(checked) << to_string(checked.diagnostics());
  Warnings warnings;
  for (const Diagnostic& warning : checked.diagnostics()) {
    if (warning.message.find(about) != std::string::npos) warnings.push_back(warning.cell + " " + warning.message);
  }
  return warnings;
}

/// The cells of the warnings whose messages hold `about`, with spaces between.
inline std::string cells_of(const Result<>& checked, std::string_view about) {
  std::string cells;
  for (const std::string& warning : warnings_of(checked, about)) {
    cells += (cells.empty() ? "" : " ") + warning.substr(0, warning.find(' '));
  }
  return cells;
}

inline Result<> checked(const BarSheets& sheets) { return check(read(sheets).value()); }
inline Result<> checked(std::string_view rows) { return checked(hero(rows)); }

}  // namespace stance::test
