// The checks, on charts with `defer`, `best`, formulas, the game's functions and a time of their own.
#include "compiler/checks/support.hpp"
#include "stance/stance.hpp"

namespace stance::test {
namespace {

using testing::HasSubstr;

std::string cells_in(const std::string& rows, std::string_view about = {}) { return cells_of(checked(rows), about); }

const std::string shift = "Busy | Rest | | | Free\nFree | Work | | | Busy\n";
const std::string with_n = "\nvariable | type | start\nn | int\n";

TEST(CheckTiming, freeze_with_parentheses_is_a_call) {
  EXPECT_EQ(cells_in("A | Hit | | freeze (1s)", "freezes no agent"), "D2");
  EXPECT_EQ(cells_in("A | Hit | | freeze(4 ticks)", "freezes no agent"), "D2");
  EXPECT_EQ(cells_in("A | Hit | | freeze 1s; freeze (1 + 1) * 1s; freeze(sender); freeze(); freeze(1, 2)"), "");
}

TEST(CheckTiming, a_deferred_event_needs_a_row_that_takes_it) {
  const auto untaken = [](const std::string& deferred, const std::string& taken) {
    return cells_in(shift + "Busy | " + deferred + " | | | defer\nFree | " + taken + " | | say \"yes\"", "deferred");
  };
  EXPECT_EQ(untaken("Order", "Other"), "B4");
  EXPECT_EQ(untaken("Order, Other", "Other"), "B4");
  EXPECT_EQ(untaken("Order.tea", "Order.cake"), "B4");
  for (const char* taken : {"Order", "order.tea", "Order+Down", "any"}) EXPECT_EQ(untaken("Order", taken), "") << taken;
  EXPECT_EQ(untaken("Order.tea", "Order"), "");
  EXPECT_EQ(untaken("any", "Order"), "");
  EXPECT_THAT(warnings_of(checked(shift + "Busy | Wrok | | | defer 1s")).at(0), HasSubstr("did you mean 'Work'?"));
}

TEST(CheckTiming, a_defer_row_shadows_only_where_it_alone_decides) {
  const std::string rows = "Busy | Work | | | defer\nBusy | Work | | | Free\n";
  EXPECT_EQ(cells_in(shift + rows), "B5");
  EXPECT_EQ(cells_in(shift + "Busy | Work | chance(0.5) | | stay\n" + rows), "");
  EXPECT_EQ(cells_in("P | | | | | parallel\nP/A | Go | | | defer\n| Go | | | stay\nP/B | Go | | | stay"), "");
  EXPECT_EQ(cells_in(shift + "Busy | Rest | | | defer", "never fires"), "B4");
}

TEST(CheckTiming, best_shadows_only_if_it_must_be_chosen) {
  const std::string others = "B | Go | | | A\n" + with_n;
  EXPECT_EQ(cells_in("A | Go | | | best A: n, B: n\nA | Go | | | B\n" + others), "");
  EXPECT_EQ(cells_in("A | Go | | | best A: n, B: 1\nA | Go | | | B\n" + others), "B3");
  EXPECT_EQ(cells_in("A | tick | | | best A: 1, B: n\nA | after 1s | | | B\n" + others), "");
  EXPECT_EQ(cells_in("A | | | | best A: 1, B: n\nA | Go | | | B\n" + others), "");
}

TEST(CheckTiming, best_does_not_restart_a_state_that_is_done) {
  const auto done = [](const std::string& again) {
    return cells_in("A | done | | | best " + again + ": n, B: 1\nA/X | Go | | | End\nA/End | | | | | final\n" +
                        "B | Go | | | A\n" + with_n,
                    "never restarts");
  };
  EXPECT_EQ(done("A"), "E2");
  EXPECT_EQ(done("A/X"), "");
}

TEST(CheckTiming, best_loops_only_if_it_never_picks_an_active_state) {
  EXPECT_EQ(cells_in("A, B | | | | best A: 1, B: n\n" + with_n), "");
  EXPECT_EQ(cells_in("* | | | | best A: 1, B: 2\nA\nB"), "");
  EXPECT_EQ(cells_in("A | | | | best B: 1\nB | | | | best A: 1", "loops"), "E2");
}

TEST(CheckTiming, a_chart_that_speeds_its_clock_may_reach_two_timers_at_once) {
  const std::string rows = "A | after 3 ticks | | | A\nA | after 2 ticks | | | A\n";
  EXPECT_EQ(cells_in(rows + "A | Slow | | timescale = 0.5"), "B2");
  EXPECT_EQ(cells_in(rows + "A | Haste | | timescale = 3"), "");
  EXPECT_EQ(cells_in(rows + "A | Haste | | timescale *= 2"), "");
  EXPECT_EQ(cells_in("A | after 3s | | | A\nA | after 2s | | | A\nA | Haste | | timescale = 3"), "B2");
}

TEST(CheckTiming, setting_the_timescale_changes_a_test_of_it) {
  EXPECT_EQ(cells_in("A | | timescale < 4 | timescale += 1 | A"), "");
  EXPECT_EQ(cells_in("A | | timescale < 4 | | A", "loops"), "C2");
  EXPECT_EQ(cells_in("A | Go | timescale < 1 | | A\nA | Go | | timescale = 0.5\nA | Go | timescale < 1 | | A"), "");
}

TEST(CheckFormulas, a_test_is_followed_into_its_formula) {
  EXPECT_EQ(cells_in("A | Go | below(9) | | A\nA | Go | n < 5 | | A\n" + with_n + "below(m: int) | formula | n < m"),
            "B3");
}

TEST(CheckFormulas, a_plain_value_stands_in_for_the_game) {
  const std::string sees = "\nvariable | type | start\nsees(who: agent) | formula | true";
  EXPECT_EQ(cells_in("A | Go | sees(self) | | A\nA | Go | sees(sender) | | A\nA | Go | | | A\n" + sees), "");
  EXPECT_EQ(cells_in("A | | sees(self) | | B\nB | | | | A\n" + sees), "");
}

TEST(CheckFormulas, only_the_formula_that_nothing_reads_is_reported) {
  const std::string tables = "\nconstant | value\nLOW | 3\n" + with_n + "weak | formula | n < LOW\n";
  EXPECT_THAT(warnings_of(checked("A\n" + tables)),
              testing::ElementsAre(HasSubstr("the formula 'weak' is never used")));
  EXPECT_EQ(cells_in("A | Go | | say \"{weak}\"\n" + tables), "");
  EXPECT_EQ(cells_in("A | Go | count(all, weak) > 0 | | A\n" + tables), "");
  EXPECT_EQ(cells_in("A\n" + tables + "\nat | do\n1 | say \"{weak}\""), "");
  EXPECT_EQ(cells_in(shift + "Busy | Work | | | defer KEEP\n\nconstant | value\nKEEP | 1s"), "");
}

TEST(CheckFormulas, searches_that_call_the_game_are_told_apart) {
  struct Watcher {};
  const Draft draft = read(hero(R"(A | Go | count(all, sees(it)) > 0 | | A
      A | Go | count(all, not sees(it)) > 0 | | A
      A | Call | | send Go to all where sees(it); send Lost to all where sees(it)

      variable | type | start
      sees(who: agent) | formula | true)"))
                          .value();
  Builder<Watcher> builder{draft, "hero"};
  builder.function("sees", [](const Watcher& /*owner*/, AgentId /*who*/) { return true; });
  EXPECT_THAT(warnings_of(check(draft, {builder.build().value()})),
              testing::ElementsAre(HasSubstr("no chart handles 'Lost'")));
}

}  // namespace
}  // namespace stance::test
