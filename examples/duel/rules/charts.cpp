#include <utility>

#include "rules/fight.hpp"
#include "stance/files.hpp"

namespace duel {

stance::Result<Charts> build_charts(const stance::Draft& sheets) {
  const auto player = Player::chart();
  const auto boss = Boss::chart(sheets);
  const auto barb = Barb::chart(sheets);
  const auto autoplay = Bot::chart(sheets);

  std::vector<stance::Diagnostic> all;
  for (const auto* some : {&player.diagnostics(), &boss.diagnostics(), &barb.diagnostics(), &autoplay.diagnostics()}) {
    all.insert(all.end(), some->begin(), some->end());
  }
  if (!player || !boss || !barb || !autoplay) return stance::Result<Charts>{std::move(all)};
  return stance::Result<Charts>{{player.value(), boss.value(), barb.value(), autoplay.value()}, std::move(all)};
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
