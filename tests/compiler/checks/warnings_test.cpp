// Each warning, and the near misses that must stay quiet. Row 1 is the header `state | on | if | do | to | kind`.
#include "compiler/checks/support.hpp"

namespace stance::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string with_data = "\n\nvariable | start\nn\nm\n\nconstant | value\nSOON | 1s\nSTEPS | 3";

std::string unreachable(std::string_view rows) { return cells_of(checked(rows), "cannot be reached"); }
std::string shadowed(const std::string& rows) { return cells_of(checked(rows + "\nB\nC" + with_data), "never fires"); }
std::string looping(const std::string& rows) { return cells_of(checked(rows + with_data), "loops"); }
std::string unhandled(const BarSheets& sheets) { return cells_of(checked(sheets), "handles"); }
std::string idle(std::string_view rows) { return cells_of(checked(rows), "' never "); }
std::string stuck(std::string_view rows) { return cells_of(checked(rows), "no way out"); }
std::string unused(const BarSheets& sheets) { return cells_of(checked(sheets), "never used"); }

TEST(Unreachable, a_state_that_only_unreachable_states_lead_to) {
  EXPECT_THAT(
      warnings_of(checked("A | Go | | | A\nB | Go | | | A"), "reached"),
      ElementsAre("A3 the state 'B' cannot be reached; name it in the 'to' of a row that can fire, or remove it"));
  EXPECT_EQ(unreachable("A\nB | Go | | | C\nC | Go | | | B"), "A3 A4");
  EXPECT_EQ(unreachable("A | Go | | | A: 9, C: 1\nB | Go | | | C\nC | Go | | | B"), "");
  EXPECT_EQ(unreachable("A\nB\n* | Go | | | resume B"), "");
}

TEST(Unreachable, only_the_outermost_is_reported) { EXPECT_EQ(unreachable("A\nP/X\nP/Y"), "A3"); }

TEST(Unreachable, a_starting_child_that_every_way_in_passes_by) {
  EXPECT_EQ(unreachable("A | Go | | | Y\nP/X\nP/Y"), "A3");
  EXPECT_EQ(unreachable("A | Go | | | Y\nP/X\nP/Y | Go | | | P"), "");
  EXPECT_EQ(unreachable("A | Go | | | Y\nP | | | | | parallel\nP/R/X\nP/R/Y\nP/S/Z"), "A4");
  EXPECT_EQ(unreachable("A | Go | | | Y, Z\nP | | | | | parallel\nP/R/X\nP/R/Y\nP/S/Z"), "");
}

TEST(Unreachable, shallow_history_starts_the_child_afresh) {
  const std::string rest = "\nA | In | | | Y\nP/First\nP/Q/X\nP/Q/Y | Out | | | A";
  EXPECT_EQ(unreachable("A | Go | | | resume P" + rest), "A5");
  EXPECT_EQ(unreachable("A | Go | | | resume shallow P" + rest), "");
}

TEST(Unreachable, a_row_that_never_fires_leads_nowhere) {
  EXPECT_EQ(unreachable("A | Go | | | A\n| Go | | | B\nB"), "A4");
  EXPECT_EQ(unreachable("A | done | | | B\nB"), "A3");
}

TEST(Shadowed, an_event_set_behind_its_own_subset) {
  EXPECT_THAT(warnings_of(checked("A | Attack | | | B\n| Down+Attack | | | B\nB | Up | | | A")),
              ElementsAre("B3 this row never fires: row 2 ('Attack') always goes first; move this one above it, or "
                          "give row 2 an 'if'"));
  EXPECT_EQ(shadowed("A | Down+Attack | | | B\n| Attack | | | C"), "");
  EXPECT_EQ(shadowed("A | Down+Attack | | | B\n| attack+Up+DOWN | | | C"), "B3");
  EXPECT_EQ(shadowed("A | Hit | | | B\n| Hit.fire | | | C"), "B3");
  EXPECT_EQ(shadowed("A | Hit.fire | | | B\n| Hit | | | C\n| Hitch | | | C"), "");
}

TEST(Shadowed, a_condition_stands_for_its_set) {
  const std::string conditions = "\n\ncondition | event1 | event2\n103 | 3 | -1\n104 | 4 | 3";
  const auto blamed = [&](const std::string& rows) {
    return cells_of(checked({{"hero.csv", "state | to | condition\n" + rows + conditions}}), "never fires");
  };
  EXPECT_EQ(blamed("1 | 3 | 103\n1 | 4 | 104"), "C3");
  EXPECT_EQ(blamed("1 | 4 | 104\n1 | 3 | 103"), "");
}

TEST(Shadowed, a_list_only_if_all_of_it_is) {
  EXPECT_EQ(shadowed("A | Hit | | | B\n| Burn | | | stay\n| Hit, Burn | | | C"), "B4");
  EXPECT_EQ(shadowed("A | Hit | | | B\n| Hit, Burn | | | C\n| Hit, done | | | C\n| any | | | C"), "");
  EXPECT_EQ(shadowed("A | any | | | B\n| Hit | | n = 1\n| done | | | C"), "B3 B4");
}

TEST(Shadowed, not_by_a_row_that_may_be_passed_over) {
  EXPECT_EQ(shadowed("A | tick | | | B\n| every 1s | | n = 1"), "B3");
  EXPECT_EQ(shadowed("A | tick | n > 0 | | B\n| tick | | | C"), "");
  EXPECT_EQ(shadowed("A | tick | | n = 1\n| tick | | | C"), "");
  EXPECT_EQ(shadowed("A | tick | | | B: n\n| tick | | | C"), "");
  EXPECT_EQ(shadowed("A | Go | | | back\n| Go | | | C"), "");
  EXPECT_EQ(shadowed("* | tick | | | B\n| tick | | | C"), "");  // The first row cannot restart B once B is active.
}

TEST(Shadowed, by_the_same_test_unless_it_may_have_changed) {
  EXPECT_EQ(shadowed("A | tick | n > 2 | | B\n| tick | N>2 | | C"), "B3");
  EXPECT_EQ(shadowed("A | tick | n > 3 | | B\n| tick | n > 2 | | C\n| tick | m > 2 | | C"), "");
  EXPECT_EQ(shadowed("A | tick | n > 2 | | B\n| tick | | m += 1\n| tick | n > 2 | | C"), "B4");
  EXPECT_EQ(shadowed("A | tick | n > 2 | | B\n| tick | | heal()\n| tick | n > 2 | | C"), "");
  EXPECT_EQ(shadowed("A | tick | n > 2 | | B\n| tick | | n += 1\n| tick | n > 2 | | C"), "");
  EXPECT_EQ(shadowed("A | tick | chance(0.5) | | B\n| tick | chance(0.5) | | C"), "");
}

TEST(Shadowed, by_a_wider_test) {
  EXPECT_THAT(warnings_of(checked("A | Hit | n < 50 | | B\n| Hit | n < 20 | | B\nB" + with_data), "never fires"),
              ElementsAre("B3 this row never fires: row 2 ('n < 50') always goes first; move this one above it, or "
                          "give row 2 another 'if'"));
  const auto is_beaten = [](const std::string& first, const std::string& second) {
    return shadowed("A | Hit | " + first + " | | B\n| Hit | " + second + " | | C") == "B3";
  };
  for (const auto& [wide, narrow] :
       std::vector<std::pair<std::string, std::string>>{{"n >= 3", "n > STEPS"},
                                                        {"3 <= n", "n == 3"},
                                                        {"n != 0", "n < -1"},
                                                        {"n / m <= 0.5", "n / m < 0.5"},
                                                        {"n / m < STEPS", "n / m < 2"},
                                                        {"n > 0", "m > 0 and n > 0"},
                                                        {"n > 0 or m > 0", "not (m <= 0)"},
                                                        {"n <= m", "m > n"},
                                                        {"in(A)", "in(A) and chance(0.5)"},
                                                        {"sender != none", "value > 1 and not sender == none"}}) {
    EXPECT_TRUE(is_beaten(wide, narrow)) << wide;
    EXPECT_FALSE(is_beaten(narrow, wide)) << wide;
  }
  EXPECT_FALSE(is_beaten("random(1, 6) > 2", "random(1, 6) > 3"));
  EXPECT_EQ(shadowed("A | Hit | n < 50 | | B\n| Burn | n < 20 | | C"), "");
}

TEST(Shadowed, by_tests_that_leave_no_case_between_them) {
  EXPECT_EQ(shadowed("A | | n > 0 | | B\n| | n <= 0 | | C\n| | m > 0 | | C"), "C4");
  EXPECT_EQ(shadowed("A | | n > 0 | | B\n| | n < 0 | | C\n| | | | C"), "");
  EXPECT_EQ(shadowed("A | | n * 0.5 > 0 | | B\n| | n * 0.5 <= 0 | | C\n| | | | C"), "");  // a float may be NaN
}

TEST(Shadowed, a_test_that_contradicts_itself_but_not_a_switch) {
  EXPECT_EQ(shadowed("A | enter | n == 1 and n == 2 | m = 1\n| Go | n < 3 and n > 5 | | B"), "B2 B3");
  EXPECT_EQ(
      shadowed("A | Go | false | | B\n| Go | STEPS > 5 | | B\n| Go | STEPS < 5 | | B\n| Go | n > 3 and n < 5 | | C"),
      "");
}

TEST(Shadowed, by_weights_that_are_constants) {
  EXPECT_EQ(shadowed("A | Go | | | B: STEPS, C: n\n| Go | | | C"), "B3");
}

TEST(Shadowed, a_timer_that_outlasts_its_state) {
  EXPECT_THAT(warnings_of(checked("A | after 2s | | | A\n| after 1s | | | A")),
              ElementsAre("B2 this row never fires: row 3 ('after 1s') always ends 'A' first; make row 3 wait longer, "
                          "or give it an 'if'"));
  EXPECT_EQ(shadowed("A | every 5 ticks | | n = 1\n| after 1 tick | | n = 2\n| tick | | | B"), "B2");
  EXPECT_EQ(shadowed("A | after 1s | | n = 1\n| after 1s | | | B"), "");
  EXPECT_EQ(shadowed("A | after 2s | | | C\n| tick | n > 0 | | stay\n| after 1s | | | B"), "");
  EXPECT_EQ(shadowed("A | after 2s | | | C\n| after 1s | n > 0 | | B"), "");
}

TEST(Shadowed, by_a_parent_that_ends_first) {
  EXPECT_EQ(shadowed("P | after 1s | | | B\nP/Q/X | after 1s | | | C\n| after 0.5s | n > 0 | | C\n| tick | | n = 1"),
            "B3");
  EXPECT_EQ(shadowed("P | tick | | | B\nP/X | tick | | n = 1\n| Go | | | C"), "B3");
  EXPECT_EQ(shadowed("P | | | | B\nP/X | Go | | | C\n| | n > 0 | | C\n| enter | | n = 1"), "B3");
  EXPECT_EQ(shadowed("P | after 1s | | | Y\nP/X\nP/Y | after 2s | | | C"), "");
  EXPECT_EQ(shadowed("* | after 1s | | | B\nA | after 2s | | | C"), "");
}

TEST(Shadowed, by_all_of_its_children) {
  const std::string rows = "P | Hit | | | B\nP/X | any | | | Y\nP/Q/Y | Hit | ";
  EXPECT_EQ(shadowed(rows + "| | X"), "B2");
  EXPECT_EQ(shadowed(rows + "n > 0 | | X"), "");
  EXPECT_EQ(shadowed(rows + "| n = 1"), "");
  EXPECT_EQ(shadowed(rows + "| | X\nP/Q/Z"), "");
}

TEST(Shadowed, a_timer_behind_one_that_ends_the_state_no_later) {
  EXPECT_EQ(shadowed("A | after SOON | | | B\n| after 2s | | n = 1\n| every 1s | | | C"), "B3 B4");
  EXPECT_EQ(shadowed("A | after STEPS ticks | | | B\n| for 4 ticks | n > 0 | | C"), "B3");
  EXPECT_EQ(shadowed("A | after 2s | | | B\n| after 1s | n > 0 | | C\n| after 500 ticks | | | C"), "");
  EXPECT_EQ(shadowed("A | after 1s | | | stay\n| after 2s | | | C"), "");
  EXPECT_EQ(shadowed("A | after random(1s, 3s) | | | B\n| after 2s | | | C"), "");
}

TEST(Shadowed, a_state_that_is_left_at_once_waits_for_nothing) {
  EXPECT_EQ(shadowed("A | Go | | | C\n| enter | | n = 1\n| | | | B\n| | n > 0 | | C"), "B2 C5");
  EXPECT_EQ(shadowed("A | Go | | | C\n| | n > 0 | | B"), "");
}

TEST(Loops, always_rows_with_no_test_are_reported_atce) {
  EXPECT_THAT(warnings_of(checked("A | | | | B\nB | | | | A")),
              ElementsAre("E2 this always row loops through 'A' and 'B' until the agent is stopped; fill in its 'on' "
                          "or its 'if'"));
  EXPECT_EQ(looping("In | | | | P\nP/A | | | | B\nP/B\nP | | | | A, P"), "E5");
  EXPECT_EQ(looping("In | | | | P\nP/A | | | | B\nP/B\nP | | | | A, Out\nOut"), "");
  EXPECT_EQ(looping("In | | | | P\nP/A | | | | B\nP/B\nP | | | | P"), "E5");
  EXPECT_EQ(looping("A | | | | B\nB | tick | | | A"), "");
  EXPECT_EQ(looping("A | | | | B\nB | | | | A: 9, C: 1\nC"), "");
  EXPECT_EQ(looping("A | | n > 3 | | C\n| | | n += 1 | A\nC"), "");
}

TEST(Loops, a_test_that_nothing_on_the_way_changes) {
  EXPECT_EQ(looping("A | | n <= 0 | m += 1 | stay"), "C2");
  EXPECT_EQ(looping("A | | n > 0 | | B\nB | | n > 0 | | A"), "C2");
  EXPECT_EQ(looping("A | | n <= 0 | n += 1 | stay"), "");
  EXPECT_EQ(looping("A | | n > 0 | | B\nB | | n > 0 | | A\n| exit | | n -= 1"), "");
  EXPECT_EQ(looping("A | | n > 0 | | B\nB | | n <= 0 | | A"), "");
  EXPECT_EQ(looping("A | | elapsed > 1 | | A"), "");
  EXPECT_EQ(looping("A | | n > 0 | fire() | stay"), "");  // `n` may live in the game
  EXPECT_EQ(looping("A\nDead\n* | | n <= 0 | | Dead"), "");
}

TEST(Loops, through_a_global_row) {
  EXPECT_EQ(looping("* | | n <= 0 | | Dead\n| enter | | n = 3\nA\nDead | | | | A"), "C2");
  EXPECT_EQ(looping("* | | n <= 0 | | Dead\n| | n <= 0 | | A\nA\nDead"), "C2");
  EXPECT_EQ(looping("* | | n <= 0 | | Dead\nA\nDead | | | n = 3 | A"), "");
  EXPECT_EQ(looping("* | | n <= 0 | | Dead\nA | enter | | n = 3\nDead | | | | A"), "");
  EXPECT_EQ(looping("* | | n <= 0 | | Dead\nA\nDead | after 1s | | | A"), "");
}

TEST(Loops, a_test_that_follows_from_another) {
  EXPECT_EQ(looping("A | | n > 0 | | B\nB | | n > 5 | | A"), "C3");
  EXPECT_EQ(looping("A | | n > 5 | | B\nB | | n < 0 | | C\n| | | | A\nC"), "C2");
  EXPECT_EQ(looping("A | | n <= 0 | | C\n| | | | B\nB | | | | A\nC"), "E3");
  EXPECT_EQ(looping("A | | n > 5 | | B\nB | | n < 3 | | A"), "");
  EXPECT_EQ(looping("A | | n > 0 | | B\nB | | m > 0 | | A"), "");
}

TEST(Loops, not_if_another_region_may_end_it) {
  const std::string loop = "P | | | | | parallel\nP/R/A | | | n += 1 | A\nOut\nP/S/Y\n";
  EXPECT_EQ(looping(loop + "P/S/X | | n > 3 | | Y"), "E3");
  EXPECT_EQ(looping(loop + "P/S/Y | | n > 3 | | Out"), "");
}

TEST(Loops, a_global_row_ends_one_in_a_region_only_if_that_stays) {
  const std::string rest = "\nP/S\nP | | | | | parallel\n* | | m > 0 | | Dead\nDead";
  EXPECT_EQ(looping("P/R/A | | n > 0 | | A" + rest), "C2");
  EXPECT_EQ(looping("P/R/A | | n > 0 | | stay" + rest), "");
}

TEST(Mail, that_no_row_waits_for) {
  const Result<> misspelt = checked("A | Alarm | | say \"a\"; send Alarn to all");
  EXPECT_THAT(warnings_of(misspelt), ElementsAre("D2 no chart handles 'Alarn'; did you mean 'Alarm'?"));
  EXPECT_EQ(misspelt.diagnostics().at(0).offset, 14U);
  EXPECT_EQ(unhandled(hero("A | Hit | | raise Hit.fire; send Down+Hit; cancel Other")), "");
  EXPECT_EQ(unhandled(hero("A | Hit.fire | | raise Hit")), "D2");
  EXPECT_EQ(unhandled(hero("A | Down+Hit | | send Hit after 1s")), "D2");
  EXPECT_EQ(unhandled(hero("A | any | | send Hit after 1s")), "");
}

TEST(Mail, goes_by_the_recipients_chart_where_that_is_known) {
  const auto sending = [](const std::string& action) {
    return BarSheets{{"cat.csv", "state | on | do\nA | Go | " + action},
                     {"dog.csv", "state | on | do\nA | Hiss | bark()"}};
  };
  EXPECT_THAT(warnings_of(checked(sending("send Hiss after 1s"))),
              ElementsAre("C2 'Hiss' goes to the chart 'cat', which never handles it; send it to an agent whose chart "
                          "does, or wait for it in this one"));
  EXPECT_EQ(unhandled(sending("send Go to dog")), "C2");
  EXPECT_EQ(unhandled(sending("send Hiss to dog; send Hiss to sender; send Hiss to all")), "");
  EXPECT_EQ(unhandled(sending("send Hiss to if(chance(0.5), self, dog)")), "");
}

TEST(Mail, to_a_group_goes_by_its_chart) {
  const auto sending = [](const std::string& action) {
    return BarSheets{{"cat.csv", "state | on | do\nA | Go | " + action},
                     {"dog.csv", "state | on\nA | Hiss\n\nagent | chart | count\ntom | cat\npack | dog | 3"}};
  };
  EXPECT_EQ(unhandled(sending("send Go to pack")), "C2");
  EXPECT_EQ(unhandled(sending("send Hiss to pack")), "");
}

TEST(Mail, from_the_inputs_too) {
  EXPECT_EQ(unhandled(hero("A | Go | | | A\n\nat | event | do\n1 | Go\n2 | Og\n3 | | raise Stop")), "B6 C7");
}

TEST(Done, needs_a_final_child_that_can_be_reached) {
  EXPECT_THAT(warnings_of(checked("P | Go, done | | | P\nP/A")),
              ElementsAre("B2 'done' never comes here: 'P' has no final child that can be reached; give it one"));
  EXPECT_EQ(idle("P | done | | | P\nP/A | Go | | | End\nP/End | | | | | final"), "");
  EXPECT_EQ(idle("P | done | | | P\nP/A\nP/End | | | | | final"), "B2");
  EXPECT_EQ(idle("P | done | | | P\nP/Q/End | | | | | final"), "B2");
  EXPECT_EQ(idle("A | done | | | End\n* | done | | | A\nEnd | | | | | final"), "B2 B3");
}

TEST(Done, of_a_parallel_state_needs_every_region) {
  const std::string rows = "P | done | | | P | parallel\nP/R/End | | | | | final\nP/S/Last | | | | | ";
  EXPECT_THAT(warnings_of(checked(rows)), ElementsAre(HasSubstr("its region 'P/S' has no final child")));
  EXPECT_THAT(warnings_of(checked(rows + "final")), IsEmpty());
}

TEST(Back, needs_a_way_in_from_another_state) {
  EXPECT_THAT(warnings_of(checked("A | Go | | | B\n| Undo | | | back\nB | Undo | | | back")),
              ElementsAre("E3 'back' never has anywhere to go: no row leads to 'A' from another state; name a state "
                          "instead"));
  EXPECT_EQ(idle("A | Go | | | B\n| Undo | | | back\nB | Go | | | A"), "");
  EXPECT_EQ(idle("A | Go | | | P\nP/X | Undo | | | back"), "");
  EXPECT_EQ(idle("P | Undo | | | back\nP/X | Go | | | Y\nP/Y | Go | | | X"), "E2");
  EXPECT_EQ(idle("* | Undo | | | back\nX | Go | | | Y\nY"), "");
}

TEST(Back, never_leaves_its_region) {
  const std::string rows = "A | Go | | | Y\nP | | | | | parallel\nP/R/X\nP/R/Y | Undo | | | back\nP/S";
  EXPECT_EQ(idle(rows), "E5");
  EXPECT_EQ(idle(rows + " | Go | | | X, Y"), "");
}

TEST(DeadEnds, a_state_that_nothing_leaves_should_be_final) {
  EXPECT_THAT(warnings_of(checked("A | Go | | | B\nB")),
              ElementsAre("A3 the state 'B' has no way out; add a row that leaves it, or write 'final' as its kind"));
  EXPECT_EQ(stuck("A | Go | | | B\nB | | | | | final"), "");
  EXPECT_EQ(stuck("A | Go | | | B\nB | Go | | | stay, B\n* | Die | | | B"), "A3");
  EXPECT_EQ(stuck("A | Go | | | B\nB\n* | Reset | | | A"), "");
  EXPECT_EQ(stuck("A | Go | | | B\nB | Go | | | back"), "");
  EXPECT_EQ(stuck("A | Go | | | 7"), "E2");
  EXPECT_EQ(stuck("Only | tick | | work()"), "");
}

TEST(DeadEnds, the_advice_for_one_that_keeps_working_is_sound) {
  EXPECT_THAT(warnings_of(checked("A | Go | | | B\nB | tick | | work()")), ElementsAre(HasSubstr("such as 'End/B'")));
  Play advised{"A | Go | | | B\nEnd/B | tick | | work() | | final"};
  advised.send("Go");
  EXPECT_THAT(advised.step(), HasSubstr("work()"));
  EXPECT_THAT(warnings_of(checked("A | Go | | | B\nEnd/B | tick | | work() | | final")), IsEmpty());
}

TEST(DeadEnds, a_parents_row_leads_out_unless_it_waits_for_done) {
  const std::string rest = " | | | Out\nP/A | Go | | | B, End\nP/B\nP/End | | | | | final\nOut | | | | | final";
  EXPECT_EQ(stuck("P | done" + rest), "A4");
  EXPECT_EQ(stuck("P | Quit" + rest), "");
}

TEST(DeadEnds, another_region_leads_out_only_by_moving_this_one) {
  const std::string rows =
      "P | | | | | parallel\nP/R/A | Go | | | B\nP/R/B\nP/Lone\nP/S/X | Go | | | Y\nP/S/Y | Go | | | ";
  EXPECT_EQ(stuck(rows + "X"), "A4");
  EXPECT_EQ(stuck(rows + "X, A"), "");
}

TEST(Unused, a_name_that_no_cell_mentions) {
  EXPECT_THAT(warnings_of(checked("A\n\nconstant | value\nSPEED | 3")),
              ElementsAre("A5 the constant 'SPEED' is never used; remove it or, if it is for the game alone, start its "
                          "name with '_'"));
  EXPECT_EQ(unused(hero("A | tick | | say \"n\"" + with_data)), "A5 A6 A9 A10");
  EXPECT_EQ(unused(hero("A | after SOON | | say \"{n}\"; m = 1 | A: STEPS" + with_data)), "");
  EXPECT_EQ(unused(hero("A\n\nvariable | start\n_seen | 1\nnumber | index\nspare | 1")), "A7");
}

TEST(Unused, any_table_may_use_a_name) {
  EXPECT_EQ(unused(hero("A | Go | | | A" + with_data +
                        "\n\nagent | chart | n\nbob | hero | STEPS\n\nat | event | value | do\nSOON | Go | n | m = 1")),
            "");
}

TEST(Unused, a_shared_name_needs_only_one_chart) {
  const BarSheets sheets{{"a.csv", "state | on | do\nA | tick | n += 1"},
                         {"b.csv", "state | on\nB |"},
                         {"c.csv", "variable | start\nn\nm"}};
  EXPECT_EQ(unused(sheets), "A3");
}

TEST(Check, gives_all_errors_of_loading_and_then_no_guesses) {
  for (const char* rows : {"A | tick | golf > 1 | | Nowhere\nB", "A | Go | | | A\nB\n\nat | event\n0 - 1 | Go",
                           "A\nB\n\nagent | chart | count\nmob | hero | 999999999"}) {
    EXPECT_FALSE(checked(rows));
    EXPECT_EQ(to_string(checked(rows).diagnostics()), to_string(errors_in(hero(rows))));
  }
}

TEST(Check, says_when_it_leaves_warnings_out) {
  std::string rows;
  for (int state = 0; state < 300; ++state) rows += "S" + std::to_string(state) + "\n";
  const Warnings warnings = warnings_of(checked(rows));
  EXPECT_EQ(warnings.size(), 201U);
  EXPECT_THAT(warnings.back(), HasSubstr("only 200 warnings are shown"));
}

}  // namespace
}  // namespace stance::test
