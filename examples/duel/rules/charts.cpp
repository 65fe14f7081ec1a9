#include <algorithm>
#include <utility>

#include "rules/fight.hpp"
#include "stance/files.hpp"

namespace duel {

stance::Result<Charts> build_charts(const stance::Draft& sheets) {
  std::vector<stance::Diagnostic> all;
  bool failed = false;
  const auto add = [&](const auto& built) {
    failed = failed || !built;
    for (const stance::Diagnostic& found : built.diagnostics()) {
      // Both bosses get the warnings of a sheet that they share.
      const auto same = [&](const stance::Diagnostic& known) {
        return known.file == found.file && known.cell == found.cell && found.message.starts_with(known.message);
      };
      if (std::ranges::none_of(all, same)) all.push_back(found);
    }
    return built;
  };
  const auto player = add(Player::chart());
  const auto boss = add(Boss::chart(sheets, "boss"));
  const auto barb = add(Barb::chart(sheets));
  const auto autoplay = add(Bot::chart(sheets));
  if (failed) return stance::Result<Charts>{std::move(all)};

  Charts charts{player.value(), boss.value(), barb.value(), autoplay.value(), std::nullopt};
  const auto hard_boss = Boss::chart(sheets, "hard_boss");
  const bool absent = !hard_boss && hard_boss.diagnostics().front().message.starts_with("unknown chart 'hard_boss'");
  if (!absent && add(hard_boss)) charts.hard_boss = hard_boss.value();
  return failed ? stance::Result<Charts>{std::move(all)} : stance::Result<Charts>{std::move(charts), std::move(all)};
}

stance::Result<Charts> load_charts(const std::filesystem::path& sheets) { return load_charts(stance::load(sheets)); }

stance::Result<Charts> load_charts(const stance::Result<stance::Draft>& draft) {
  std::vector<stance::Diagnostic> all = draft.diagnostics();
  if (!draft) return stance::Result<Charts>{std::move(all)};
  const auto charts = build_charts(draft.value());
  all.insert(all.end(), charts.diagnostics().begin(), charts.diagnostics().end());
  return charts ? stance::Result<Charts>{charts.value(), std::move(all)} : stance::Result<Charts>{std::move(all)};
}

}  // namespace duel
