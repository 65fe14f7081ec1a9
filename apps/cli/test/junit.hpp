// Writes the results of `stance test` as JUnit XML, which CI services show.
#pragma once

#include <string>
#include <vector>

namespace stance::cli {

struct TestOutcome {
  enum class Kind { passed, failed, refused };

  std::string name;
  Kind kind = Kind::passed;
  double seconds = 0;
  std::string message{};  // one line
  std::string details{};
};

/// `notes` are about the whole suite.
std::string to_junit(const std::string& suite, const std::vector<TestOutcome>& outcomes, const std::string& notes);

}  // namespace stance::cli
