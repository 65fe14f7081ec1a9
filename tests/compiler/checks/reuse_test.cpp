// The checks, on charts that use others and on rows that list several states.
#include "compiler/checks/hints.hpp"
#include "compiler/checks/support.hpp"
#include "stance/stance.hpp"
#include "world/check.hpp"

namespace stance::test {
namespace {

using testing::HasSubstr;

// Row 1 of each sheet is `state | on | if | do | to | kind`.
struct Family {
  std::string base;
  std::string first = "* | | | | | use base";
  std::string second{};  // There is no such sheet if it is empty.

  Draft draft() const {
    const std::string header = "state | on | if | do | to | kind\n";
    BarSheets sheets{{"base.csv", header + base}, {"first.csv", header + first}};
    if (!second.empty()) sheets.push_back({"second.csv", header + second});
    return read(sheets).value();
  }
};

std::string short_place(const Diagnostic& found) {
  return found.file.substr(0, found.file.find('.')) + ":" + found.cell;
}

// Such as "base:B3 first:A2".
std::string warned_in(const Family& family, std::string_view about = {}) {
  const Result<> result = check(family.draft());
  EXPECT_TRUE(result) << to_string(result.diagnostics());
  std::string places;
  for (const Diagnostic& warning : result.diagnostics()) {
    if (warning.message.find(about) != std::string::npos) places += (places.empty() ? "" : " ") + short_place(warning);
  }
  return places;
}

std::string hinted_in(const Family& family, std::string_view name) {
  detail::checks::Hints hints;
  const Result<> result = detail::check_with_hints(family.draft(), hints);
  EXPECT_TRUE(result) << to_string(result.diagnostics());
  std::string places;
  for (const detail::checks::Hint& hint : hints.sorted()) {
    if (hint.name == name) places += (places.empty() ? "" : " ") + short_place(hint.diagnostic);
  }
  return places;
}

const std::string inherits = "* | | | | | use base\n";
const std::string two_parts = "A | Next | | | B | use base\nB | Next | | | A | use base\n";
const std::string patrol = "Idle | Hit | | | Hurt\nHurt | after 1s | | | Idle\n";
const std::string with_hp = "\nvariable | start\nhp | 10";

TEST(CheckReuse, a_mistake_of_a_used_chart_is_reported_once_and_names_a_use) {
  const std::string base =
      patrol + "Idle | Hit | | raise Nothing | Idle\nLost | Hit | | | Idle\n\nconstant | value\nN | 1";
  const std::string all = "base:B4 base:D4 base:A5 base:A8";
  EXPECT_EQ(warned_in({base, inherits, inherits}), all);
  EXPECT_EQ(warned_in({base, two_parts, inherits}), all);
  EXPECT_THAT(warnings_of(check(Family{base}.draft()), "never fires").at(0), HasSubstr("(used at first.csv:F2)"));
}

TEST(CheckReuse, an_override_is_no_mistake) {
  const std::string base = patrol + "Idle | Poke | | | Hurt";
  EXPECT_EQ(warned_in({base, inherits + "Idle | Hit | | | stay"}), "");
  EXPECT_EQ(warned_in({base, inherits + "Hurt | after 0.5s | | | Idle"}), "");
  EXPECT_EQ(warned_in({base, inherits + "Idle | Hit | | | defer\nHurt | Hit | | | Idle"}), "");
  EXPECT_EQ(warned_in({"* | Hit | | | Idle\nIdle", inherits + "Idle | Hit | | | stay"}), "");
  EXPECT_EQ(warned_in({"X | after 2s | | | X", "A | after 1s | | | B | use base\nB | Go | | | A"}), "");
  EXPECT_EQ(warned_in({"A | Hit | hp < 5 | | A\nA | Hit | hp == 5 | | A\nA | Hit | hp < 7 | | A\n" + with_hp,
                       inherits + "A | Hit | hp == 6 | | stay"}),
            "");
}

TEST(CheckReuse, a_used_row_may_shadow_the_users) {
  EXPECT_EQ(warned_in({"A | | | | B\nB", inherits + "A | Hit | | | B"}, "never fires"), "first:B3");
}

TEST(CheckReuse, what_only_some_user_needs_is_no_mistake) {
  const std::string base = "Idle | Hit | | raise Ouch\nRage | Hit | | | Idle\n\nconstant | value\nN | 1";
  const std::string needs_all = inherits + "Idle | Ouch | N > 0 | | Rage";
  EXPECT_EQ(warned_in({base, inherits, inherits}), "base:A2 base:D2 base:A3 base:A6");
  EXPECT_EQ(warned_in({base, inherits, needs_all}), "");
  EXPECT_EQ(warned_in({base, needs_all, inherits}), "");
}

TEST(CheckReuse, a_timer_that_only_one_use_makes_too_long_is_no_mistake) {
  const std::string base = "X | after T | | | X\nX | after 2s | | | X\n\nconstant | value\nT | 1s";
  EXPECT_EQ(warned_in({base, two_parts}), "base:B3");
  EXPECT_EQ(warned_in({base, two_parts + "B | | | | | use base with T = 3s"}), "");
}

TEST(CheckReuse, names_that_formulas_parts_and_settings_read_are_used) {
  EXPECT_EQ(warned_in({"X | tick | | n += 1\n\nvariable | start\nn | 0", two_parts}), "");
  EXPECT_EQ(warned_in({"X | after T | | | X\n\nconstant | value\nT | 1s",
                       "A | | | | | use base with T = SLOW\n\nconstant | value\nSLOW | 2s",
                       "A | | | | | use first\nA/A | | | | | use base with T = 3s"}),
            "");
  EXPECT_EQ(warned_in({"X | after T | | | X\n\nconstant | value\nHALF | 1s\nT | HALF * 2",
                       "* | | | | | use base with T = 1s"}),
            "");
  EXPECT_EQ(
      warned_in(
          {"X | Hit | low | | X\n\nconstant | value\nN | 1\n\nvariable | type | start\nhp\nlow | formula | hp < N",
           inherits + "\nvariable | start\nlow | true"}),
      "");
}

TEST(CheckReuse, a_misspelt_replacement_is_never_used) {
  EXPECT_EQ(warned_in({"X | after SPEED | | | X\n\nconstant | value\nSPEED | 1s",
                       inherits + "\nconstant | value\nSPED | 2s"}),
            "first:A5");
}

TEST(CheckReuse, a_chart_on_its_own_says_nothing_of_the_charts_that_it_uses) {
  const Draft draft = Family{patrol + "Lost | Hit | | | Idle", inherits + "Gone | Hit | | | Idle"}.draft();
  EXPECT_EQ(cells_of(check(Builder<>{draft, "first"}.build().value()), ""), "A3");
}

TEST(CheckReuse, a_loop_that_an_heir_closes_is_the_heirs) {
  const std::string base = "A | | hp > 0 | | B\nB | Hit | | | A\n" + with_hp;
  EXPECT_EQ(warned_in({base, inherits + "B | | | | A", inherits}, "loops"), "first:E3");
}

TEST(CheckReuse, a_row_with_a_list_of_states_is_reported_once) {
  const std::string ring = "A | Go | | | B\nB | Go | | | A\n";
  EXPECT_EQ(cells_of(checked(ring + "A, B | Go | | | stay"), ""), "B4");
  EXPECT_EQ(cells_of(checked(ring + "A, B | done | | | A"), ""), "B4");
  EXPECT_EQ(cells_of(checked(ring + "A, B | Hit | | freeze(1s)"), ""), "D4");
  EXPECT_EQ(cells_of(checked(ring + "A | Hit | | | stay\nA, B | Hit | | | A"), ""), "");
  EXPECT_EQ(cells_of(checked(ring + "A, B | | | | B"), "loops"), "E4");
}

TEST(CheckReuse, a_listed_state_is_marked_in_its_cell) {
  const Result<> result = checked("A | Go | | | B\nB, Lost | Go | | | A");
  ASSERT_EQ(result.diagnostics().size(), 1U);
  const Diagnostic& warning = result.diagnostics()[0];
  EXPECT_EQ(warning.text.substr(warning.offset, warning.length), "Lost");
}

TEST(CheckReuse, a_hint_about_a_used_chart_is_given_once) {
  const std::string base = "X | after 1s | chance(0.5) | | X\nX | entr | | say \"a\"";
  EXPECT_EQ(hinted_in({base, two_parts, inherits}, "repeated-chance"), "base:C2");
  EXPECT_EQ(hinted_in({base, two_parts, inherits}, "misspelt-trigger"), "base:B3");
}

TEST(CheckReuse, a_row_that_a_used_row_skips_gets_the_hint_itself) {
  EXPECT_EQ(hinted_in({patrol, "* | Hit | | say \"ow\" | | use base", inherits}, "skipped-row"), "first:B2");
}

TEST(CheckOverrides, a_longer_timer_does_not_override) {
  const auto warned = [](const std::string& base, const std::string& row) {
    return warned_in({base, inherits + row}, "does not override");
  };
  EXPECT_EQ(warned_in({patrol, inherits + "Hurt | after 2s | | | Idle"}), "first:B3");
  EXPECT_EQ(warned(patrol, "Hurt | after 2s | | | Idle"), "first:B3");
  EXPECT_EQ(warned(patrol, "Hurt | after 2s | | | stay"), "first:B3");
  EXPECT_EQ(warned(patrol, "Hurt | after 1s | | | stay"), "first:B3");
  EXPECT_EQ(warned(patrol, "Hurt | after 1s | | | Hurt"), "");
  const std::string guarded = "A | after 1s | hp > 0 | | A\n" + with_hp;
  EXPECT_EQ(warned(guarded, "A | after 2s | hp>0 | | A"), "first:B3");
  EXPECT_EQ(warned(guarded, "A | after 2s | | | A"), "");
  const Family named{"A | after WAIT | | | A\n\nconstant | value\nWAIT | 1s", inherits + "A | after 2s | | | A"};
  EXPECT_THAT(warnings_of(check(named.draft())).at(0), HasSubstr("give the constant 'WAIT' another value"));
}

TEST(CheckOverrides, a_row_without_a_target_does_not_override) {
  const std::string resets = "A | Heal | | hp = 10\n" + with_hp;
  EXPECT_EQ(warned_in({patrol, inherits + "Idle | Hit"}, "does not override"), "first:B3");
  EXPECT_EQ(warned_in({resets, inherits + "A | Heal | | hp = 20"}, "does not override"), "first:B3");
  EXPECT_EQ(warned_in({resets, inherits + "A | Heal | | hp = 20 | stay"}), "");
  EXPECT_EQ(warned_in({"A | Heal | | hp = hp * 2\n" + with_hp, inherits + "A | Heal | | hp = 20"}), "");
  EXPECT_EQ(warned_in({"A | enter | | hp = 10\n" + with_hp, inherits + "A | enter | | hp = 20"}), "");
}

TEST(CheckOverrides, a_row_that_may_be_meant_to_add_gets_a_hint) {
  const std::string hurts = "A | Hit | | hp -= value\n" + with_hp;
  EXPECT_EQ(hinted_in({patrol, inherits + "Idle | Hit | | say \"no\""}, "added-row"), "first:B3");
  EXPECT_EQ(hinted_in({hurts, inherits + "A | Hit | | hp -= 1"}, "added-row"), "first:B3");
  EXPECT_EQ(hinted_in({hurts, inherits + "A | Hit | | say \"ow\""}, "added-row"), "");
  EXPECT_EQ(hinted_in({patrol, inherits + "Idle | Hit | | freeze 4 ticks"}, "added-row"), "");
  EXPECT_EQ(hinted_in({patrol, inherits + "Idle | Poke | | say \"no\""}, "added-row"), "");
}

}  // namespace
}  // namespace stance::test
