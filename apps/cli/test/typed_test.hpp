// Implements the prompt's commands `expect` and `save`, which turn what was typed into a test.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "session.hpp"
#include "testing/test_sheet.hpp"

namespace stance::cli {

class TypedTest {
 public:
  TypedTest(Session& session, Console& console) : session_(session), console_(console) {}

  void expect(std::string_view who, std::string_view condition);
  void save(std::string_view name);

 private:
  bool can_be_made() const;
  detail::TestSheet sheet_of(const std::vector<TypedLine>& lines) const;
  std::optional<TestResult> run(const detail::TestSheet& sheet) const;

  Session& session_;
  Console& console_;
  std::set<std::string> saved_;  // Only these files may be replaced.
};

}  // namespace stance::cli
