#include "test/junit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "import/tables/csv.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

// XML cannot hold control characters, or these two that Unicode does not assign.
std::string xml_text(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    result += printable(detail::take_line(text));
    if (!text.empty()) result += '\n';
  }
  for (const std::string_view banned : {"\uFFFE", "\uFFFF"}) {
    for (std::size_t place = 0; (place = result.find(banned, place)) != std::string::npos;)
      result.replace(place, banned.size(), "\uFFFD");
  }
  return result;
}

}  // namespace

std::string to_junit(const std::string& suite, const std::vector<TestOutcome>& outcomes, const std::string& notes) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  pugi::xml_node tests = root.append_child("testsuite");
  double seconds = 0;
  for (const TestOutcome& outcome : outcomes) {
    pugi::xml_node test = tests.append_child("testcase");
    test.append_attribute("name") = xml_text(outcome.name).c_str();
    test.append_attribute("classname") = xml_text(suite).c_str();
    test.append_attribute("time") = fmt::format("{:.3f}", outcome.seconds).c_str();
    seconds += outcome.seconds;
    if (outcome.kind == TestOutcome::Kind::passed) continue;
    pugi::xml_node failure = test.append_child(outcome.kind == TestOutcome::Kind::failed ? "failure" : "error");
    failure.append_attribute("message") = xml_text(outcome.message).c_str();
    failure.text() = xml_text(outcome.details).c_str();
  }
  if (!notes.empty()) tests.append_child("system-out").text() = xml_text(notes).c_str();
  for (pugi::xml_node node : {root, tests}) {
    node.append_attribute("name") = xml_text(suite).c_str();
    node.append_attribute("tests") = outcomes.size();
    node.append_attribute("failures") = std::ranges::count(outcomes, TestOutcome::Kind::failed, &TestOutcome::kind);
    node.append_attribute("errors") = std::ranges::count(outcomes, TestOutcome::Kind::refused, &TestOutcome::kind);
    node.append_attribute("time") = fmt::format("{:.3f}", seconds).c_str();
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace stance::cli
