#include <sstream>

#include "duel/duel.hpp"
#include "import/files/folder.hpp"
#include "rules/live_sheets.hpp"

namespace duel::test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::HasSubstr;

class DuelReload : public stance::reading::InFolder {
 protected:
  const std::filesystem::path& copied_sheets() {
    std::filesystem::copy(STANCE_SOURCE_DIR "/examples/duel/sheets", folder);
    return folder;
  }

  /// Replaces every `from` in a sheet, and polls until the edit is taken.
  Edit edit(const char* sheet, std::string_view from, std::string_view to) {
    std::ostringstream old;
    old << std::ifstream{folder / sheet}.rdbuf();
    std::string text = old.str();
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
      text.replace(at, from.size(), to);
    }
    write(sheet, text);
    for (int look = 0; look < 50; ++look) {
      if (const auto taken = sheets.poll(watched, now += 100ms)) return *taken;
    }
    ADD_FAILURE() << "the edit was not noticed";
    return {};
  }

  void play(int steps) {
    for (int step = 0; step < steps; ++step) fight.step();
  }

  float chasing_speed() {
    fight.boss().switch_state("Run");
    play(1);
    return std::abs(fight.boss().velocity.x);
  }

  LiveSheets sheets{copied_sheets()};
  Fight fight{sheets.charts().value(), {.report = fail_on}};
  Fight* watched = &fight;
  stance::Watcher::Clock::time_point now;
};

TEST_F(DuelReload, a_new_number_applies_at_once_and_outlasts_a_rewind) {
  EXPECT_EQ(chasing_speed(), 500);
  Fight::Snapshot before;
  fight.snapshot(before);
  const Edit taken = edit("boss.md", "| 500 ", "| 900 ");
  EXPECT_THAT(taken.changes, Contains(HasSubstr("RUN_SPEED")));
  play(1);
  EXPECT_EQ(std::abs(fight.boss().velocity.x), 900);
  fight.restore(before);
  EXPECT_EQ(fight.steps(), 1);
  EXPECT_EQ(chasing_speed(), 900);
}

TEST_F(DuelReload, a_broken_edit_leaves_the_last_good_sheets_running) {
  EXPECT_TRUE(edit("boss.md", "| 500 ", "| 900 ").accepted);
  const Edit broken = edit("boss.md", "* RUN_SPEED", "* RUN_SPED");
  EXPECT_FALSE(broken.accepted);
  EXPECT_THAT(to_string(broken.diagnostics), HasSubstr("RUN_SPED"));
  EXPECT_EQ(chasing_speed(), 900);
}

TEST_F(DuelReload, a_boss_whose_attack_is_gone_falls_also_after_a_rewind) {
  fight.boss().switch_state("Whirl");
  play(25);
  ASSERT_TRUE(fight.boss().whirling && !fight.boss().gravity_enabled);
  Fight::Snapshot whirling;
  fight.snapshot(whirling);
  EXPECT_TRUE(edit("hard_boss.md", "Whirl", "Sword").accepted);  // It must not name a state that is gone.
  EXPECT_THAT(edit("boss.md", "Whirl", "Twirl").changes, Contains(HasSubstr("default state")));
  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(fight.boss().machine.current(), "Fall");
    EXPECT_TRUE(!fight.boss().whirling && fight.boss().gravity_enabled);
    play(5);
    fight.restore(whirling);
  }
}

TEST_F(DuelReload, an_edit_to_the_part_changes_an_attack_that_is_under_way) {
  fight.boss().switch_state("Dash");
  play(10);
  EXPECT_THAT(edit("attack.md", "| STRIKE   | 0.5s ", "| STRIKE | 5 ticks ").changes, Contains(HasSubstr("STRIKE")));
  play(20);
  EXPECT_EQ(fight.boss().machine.current(), "Dash/Strike");
  play(5);
  EXPECT_EQ(fight.boss().machine.current(), "Idle");
}

TEST_F(DuelReload, the_harder_boss_follows_its_base_and_its_own_sheet) {
  Fight hard{sheets.charts().value(), {.hard = true, .report = fail_on}};
  watched = &hard;
  EXPECT_THAT(edit("boss.md", "| 500 ", "| 900 ").changes, Contains(HasSubstr("RUN_SPEED")));
  EXPECT_THAT(edit("hard_boss.md", "| 1600 ", "| 1700 ").changes, Contains(HasSubstr("SWORD_SPEED")));
  hard.boss().switch_state("Run");
  hard.step();
  EXPECT_EQ(hard.boss().velocity.x, -900);
  hard.boss().switch_state("Sword/Strike");
  EXPECT_EQ(hard.boss().sword.velocity.x, -1700);
}

TEST_F(DuelReload, a_mistake_in_the_part_is_shown_once) {
  const Edit broken = edit("attack.md", "after WARNING", "after WARNIN");
  EXPECT_FALSE(broken.accepted);
  ASSERT_EQ(broken.diagnostics.size(), 1U) << to_string(broken.diagnostics);
  EXPECT_THAT(to_string(broken.diagnostics), testing::AllOf(HasSubstr("attack.md:"), HasSubstr("boss.md:")));
}

TEST_F(DuelReload, a_mistake_in_the_harder_boss_is_shown_in_any_fight) {
  const Edit broken = edit("hard_boss.md", "CLOSE - gap", "CLOSE - gapp");
  EXPECT_FALSE(broken.accepted);
  EXPECT_THAT(to_string(broken.diagnostics), HasSubstr("gapp"));
}

TEST_F(DuelReload, the_other_sheets_count_too_even_with_no_barb_out) {
  EXPECT_THAT(edit("autoplay.md", "| 195 ", "| 196 ").changes, Contains(HasSubstr("REACH")));
  EXPECT_THAT(edit("barb.md", "| 24 ", "| 48 ").changes, Contains(HasSubstr("BOB_SPEED")));
  fight.add_barb({600, 300});
  EXPECT_EQ(fight.barbs()[0].velocity.y, -48);
  edit("barb.md", "boss_hp <= 0", "true");
  play(1);
  EXPECT_EQ(fight.barbs()[0].look, Barb::Look::broken);
}

}  // namespace
}  // namespace duel::test
