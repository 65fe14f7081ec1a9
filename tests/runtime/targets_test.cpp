// What each kind of target leaves and enters.
#include <gmock/gmock.h>

#include "support/play.hpp"

namespace stance::test {
namespace {

TEST(Targets, only_what_stands_in_the_way_is_left) {
  Play play{R"(
    A/B/X | Go | | say "do" | C/Y
    A/C/W
    A/C/Y/Z)"};
  EXPECT_EQ(play.send("Go"), "-A/B/X -A/B do +A/C +A/C/Y +A/C/Y/Z");
}

TEST(Targets, a_parent_is_not_left_to_reach_its_child) {
  EXPECT_EQ(Play{"A | Go | | | Y\nA/X\nA/Y"}.send("Go"), "-A/X +A/Y");
}

TEST(Targets, a_row_can_move_or_restart_another_region) {
  Play play{R"(
    P     |       | | |   | parallel
    P/A   | Move  | | | Y
          | Reset | | | B
    P/B/X
    P/B/Y)"};
  EXPECT_EQ(play.send("Move"), "-P/B/X +P/B/Y");
  EXPECT_EQ(play.send("Reset"), "-P/B/Y -P/B +P/B +P/B/X");
}

TEST(Targets, a_row_without_an_event_passes_over_an_active_target) {
  Play play{R"(
    * | tick | | say "never" | A
      | tick | | say "below"
    A)"};
  EXPECT_EQ(play.step(), "@1 below");
}

TEST(Targets, a_row_without_an_event_restarts_its_own_state_or_an_ancestor) {
  EXPECT_EQ(Play{"A/X | tick | | | X"}.step(), "@1 -A/X +A/X");
  EXPECT_EQ(Play{"A/X | tick | | | A"}.step(), "@1 -A/X -A +A +A/X");
}

TEST(Targets, a_choice_is_out_if_it_is_active_or_its_weight_is_not_positive) {
  EXPECT_EQ(Play{"* | tick | | | A: 1000, B: 0, C: -1, D: 0.001\nA\nB\nC\nD"}.step(), "@1 -A +D");
}

TEST(Targets, a_row_with_no_choice_left_is_passed_over) {
  Play play{R"(
    A | Go | | say "never" | B: 0, C: 0
      | Go | | say "below"
    B
    C)"};
  EXPECT_EQ(play.send("Go"), "below");
}

TEST(Targets, resume_restores_everything_inside_with_fresh_timers) {
  Play play{R"(
    Menu       | Play          | | | resume Game
    Game       | Quit          | | | Menu
    Game/Intro | Next          | | | Two
    Game/Level/One
    Game/Level/Two | after 3 ticks | | say "late")"};
  EXPECT_EQ(play.send("Play"), "-Menu +Game +Game/Intro");
  play.send("Next");
  play.step(2);
  play.send("Quit");
  EXPECT_EQ(play.send("Play"), "-Menu +Game +Game/Level +Game/Level/Two");
  EXPECT_EQ(play.step(4), "@5 late");
}

TEST(Targets, back_is_out_when_there_is_nowhere_to_go) {
  Play play{R"(
    A | Over | | say "never" | back
      | Over | | say "below")"};
  EXPECT_EQ(play.send("Over"), "below");
}

TEST(Targets, back_skips_positions_inside_the_rows_own_state) {
  Play play{R"(
    Work/Dig   | Next | | | Haul
    Work/Haul  | Hit  | | | Hurt
    Hurt       | Over | | | back
    Hurt/Reel  | Next | | | Limp
    Hurt/Limp)"};
  for (const char* event : {"Next", "Hit", "Next"}) play.send(event);
  EXPECT_EQ(play.send("Over"), "-Hurt/Limp -Hurt +Work +Work/Haul");
}

TEST(Targets, back_skips_a_mere_decision) {
  Play play{R"(
    Work   | Hit  |      | | Decide
    Decide |      | true | | Flee
    Flee   | Over |      | | back)"};
  play.send("Hit");
  EXPECT_EQ(play.send("Over"), "-Flee +Work");
}

TEST(Targets, a_position_stands_in_the_trail_once) {
  Play play{R"(
    * | a    | | | A
      | b    | | | B
      | c    | | | C
      | Over | | | back
    A
    B
    C)"};
  for (const char* event : {"b", "a", "b", "b", "c"}) play.send(event);
  EXPECT_EQ(play.send("Over"), "-C +B");
  EXPECT_EQ(play.send("Over"), "-B +A");
  EXPECT_EQ(play.send("Over"), "");
}

constexpr std::string_view regions = R"(
    P     | Leave | | | Away | parallel
    P/A/X | Next  | | | Y
    P/A/Y | Undo  | | | back
    P/B/X | Other | | | Y
    P/B/Y
    Away  | Over  | | | back)";

TEST(Targets, each_region_has_its_own_trail) {
  Play play{regions};
  play.send("Next");
  play.send("Other");
  EXPECT_EQ(play.send("Undo"), "-P/A/Y +P/A/X");
}

TEST(Targets, back_resumes_regions_but_they_have_forgotten_their_trails) {
  Play play{regions};
  play.send("Next");
  play.send("Leave");
  EXPECT_EQ(play.send("Over"), "-Away +P +P/A +P/A/Y +P/B +P/B/X");
  EXPECT_EQ(play.send("Undo"), "");
}

}  // namespace
}  // namespace stance::test
