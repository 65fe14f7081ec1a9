// Makes drafts and runs tests, for the tests of <stance/testing.hpp>.
#pragma once

#include <gmock/gmock.h>

#include "stance/testing.hpp"
#include "support/play.hpp"

namespace stance::test {

inline Draft draft_from(std::string_view text, std::string file = "test.csv") {
  return read({{std::move(file), std::string{text}}}).value();
}

/// Runs a test that a proof has written.
inline TestResult run_csv(const Draft& world, const std::string& csv) {
  return TestRunner{world}.run(read_sheets({{"way.csv", csv}}).value()).value();
}

}  // namespace stance::test
