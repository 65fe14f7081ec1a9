// Past a limit, a world is refused with the cell and the limit named.
#include "base/limits.hpp"

#include <gmock/gmock.h>

#include "base/text.hpp"
#include "compiler/world_program.hpp"
#include "support/play.hpp"

namespace stance::test {
namespace {

namespace limits = detail::limits;
using testing::HasSubstr;

std::string repeat(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

// Rows that differ only in their number.
std::string numbered(std::string_view before, std::size_t count, std::string_view after) {
  std::string rows;
  for (std::size_t i = 0; i < count; ++i) rows.append(before).append(std::to_string(i)).append(after).append("\n");
  return rows;
}

void expect_accepted(const BarSheets& sheets, const WorldOptions& options = {}) {
  EXPECT_EQ(to_string(errors_in(sheets, options)), "");
}

// GoogleTest's regular expressions have no [0-9] on Windows.
MATCHER_P(EndsInARowOf, column, "") {
  const std::size_t row = arg.find_last_not_of("0123456789") + 1;
  return row < arg.size() && arg.substr(0, row).ends_with(column);
}

// `place` is for "file:cell".
void expect_past(std::size_t limit, const testing::Matcher<std::string>& place, const BarSheets& sheets,
                 const WorldOptions& options = {}) {
  const auto errors = errors_in(sheets, options);
  ASSERT_EQ(errors.size(), 1U) << to_string(errors);
  EXPECT_THAT(errors[0].file + ":" + errors[0].cell, place);
  EXPECT_THAT(errors[0].message, HasSubstr(detail::with_commas(limit)));
}

TEST(Limits, name_length) {
  const std::string longest(limits::name_bytes, 'n');
  expect_accepted(hero("A | " + longest + "\n\nvariable | type\n" + longest + " | int"));
  expect_past(limits::name_bytes, "hero.csv:B2", hero("A | n" + longest));
  expect_past(limits::name_bytes, "hero.csv:A5", hero("A\n\nvariable | type\nn" + longest + " | int"));
}

TEST(Limits, path_length) {
  const std::string longest = repeat(std::string(127, 'p') + "/", limits::path_bytes / 128 - 1) + std::string(128, 'p');
  expect_accepted(hero(longest));
  expect_past(limits::path_bytes, "hero.csv:A3", hero("A\n" + longest + "p"));
}

TEST(Limits, path_depth) {
  const std::string deepest = repeat("p/", limits::path_depth - 1) + "p";
  EXPECT_EQ(Play{deepest}.states(), deepest);
  expect_past(limits::path_depth, "hero.csv:A3", hero("A\n" + deepest + "/p"));
}

TEST(Limits, expression_depth) {
  const auto nested = [](std::string_view open, std::string_view close, std::size_t depth) {
    return hero("A | Go | " + repeat(open, depth) + "x" + repeat(close, depth) + "\n\nvariable | type\nx | bool");
  };
  for (const auto& [open, close] : {std::pair{"(", ")"}, {"not ", ""}, {"if(x,x,", ")"}}) {
    SCOPED_TRACE(open);
    expect_accepted(nested(open, close, limits::expression_depth - 5));
    expect_past(limits::expression_depth, "hero.csv:C2", nested(open, close, limits::expression_depth + 1));
    expect_past(limits::expression_depth, "hero.csv:C2", nested(open, close, 4'000));
  }
}

TEST(Limits, states) {
  const std::string rows = numbered("s", limits::states / 10 + 1, repeat("/p", 9));
  expect_past(limits::states, EndsInARowOf("hero.csv:A"), hero(rows));
}

BarSheets shared_by_charts(std::size_t charts, std::string shared) {
  BarSheets sheets{{"shared.csv", std::move(shared)}};
  for (std::size_t i = 0; i < charts; ++i) sheets.push_back({"chart" + std::to_string(i) + ".csv", "state | on\nA"});
  return sheets;
}

TEST(Limits, declarations_count_once_per_chart) {
  const std::string variables = "variable | type\n" + numbered("v", limits::declarations / 500 + 1, " | int");
  expect_past(limits::declarations, EndsInARowOf("csv:A"), shared_by_charts(500, variables));
}

// Most of the budget is spent beforehand, since filling it takes long without optimisation.
TEST(Limits, operations) {
  const std::string sheet = "state,on,do\nA,tick,f(elapsed" + repeat("+elapsed", 99) + ")";
  const Draft draft = read_sheets({{"hero.csv", sheet}}).value();
  const auto errors_with_room_for = [&](std::size_t operations) {
    detail::Compilation compilation;
    compilation.operations.used = limits::operations - operations;
    detail::compile_world(draft, {}, compilation);
    return to_string(compilation.sorted());
  };
  EXPECT_EQ(errors_with_room_for(1'000), "");
  EXPECT_THAT(errors_with_room_for(50), HasSubstr("hero.csv:C2: error: too many compiled operations: the limit is " +
                                                  detail::with_commas(limits::operations)));
}

TEST(Limits, events_in_a_set) {
  std::string largest = "e0";
  for (std::size_t i = 1; i < limits::set_events; ++i) largest += "+e" + std::to_string(i);
  expect_accepted(hero("A | " + largest));
  expect_past(limits::set_events, "hero.csv:B2", hero("A | " + largest + "+more"));
}

TEST(Limits, errors_listed) {
  const auto errors = errors_in(hero(numbered("A | Go | unknown", limits::diagnostics * 2, "")));
  ASSERT_EQ(errors.size(), limits::diagnostics + 1);
  EXPECT_THAT(errors.back().message, HasSubstr("too many errors"));
}

BarSheets crowd(std::string_view count) {
  return hero("A\n\nagent | chart | count\nmob | hero | " + std::string{count} + "\n\nvariable | type\nx | int");
}

TEST(Limits, agents) {
  expect_accepted(crowd("1000"), {.max_agents = 1'000});
  expect_past(1'000, "hero.csv:C5", crowd("1001"), {.max_agents = 1'000});
  expect_past(WorldOptions{}.max_agents, "hero.csv:C5", crowd("99999999999999999999999"));
}

TEST(Limits, agent_data) {
  expect_accepted(crowd("10"), {.max_agent_bytes = 100'000});
  expect_past(100'000, "hero.csv:C5", crowd("50000"), {.max_agent_bytes = 100'000});
}

}  // namespace
}  // namespace stance::test
