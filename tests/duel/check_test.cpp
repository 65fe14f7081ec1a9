#include "compiler/checks/support.hpp"
#include "duel/duel.hpp"
#include "stance/files.hpp"

namespace duel::test {
namespace {

TEST(DuelCheck, the_sheets_are_sound_with_their_code) {
  const auto& [player, boss, barb, autoplay, hard_boss] = charts();
  if (!hard_boss) FAIL() << "the harder boss is missing";
  const stance::Draft sheets = stance::load(STANCE_SOURCE_DIR "/examples/duel/sheets").value();
  EXPECT_THAT(stance::test::warnings_of(stance::check(sheets, {player, boss, barb, autoplay, *hard_boss})),
              testing::IsEmpty());
}

}  // namespace
}  // namespace duel::test
