// Reloads edited sheets into a running fight.
#include <algorithm>
#include <utility>

#include "rules/fight.hpp"

namespace duel {

using stance::Changes;
using stance::Result;

Result<Changes> Fight::reload(Charts charts) {
  charts_ = std::move(charts);
  ++reloads_;
  Result<Changes> changes = reload_machines();
  place_barb_boxes();
  return changes;
}

Result<Changes> Fight::reload_machines() {
  Changes all;
  std::vector<stance::Diagnostic> errors;
  const auto add = [&](const Result<Changes>& result) {
    if (!result) {
      errors.insert(errors.end(), result.diagnostics().begin(), result.diagnostics().end());
      return;
    }
    all.moved_agents += result.value().moved_agents;
    for (const std::string& line : result.value().lines) {
      if (std::ranges::find(all.lines, line) == all.lines.end()) all.lines.push_back(line);
    }
  };
  add(boss_.machine.reload(boss_, boss_chart()));
  for (Barb& barb : barbs_) add(barb.machine.reload(barb, charts_.barb));
  add(bot_.machine.reload(bot_, charts_.autoplay));
  return errors.empty() ? Result<Changes>{std::move(all)} : Result<Changes>{std::move(errors)};
}

// This tries the reload on a separate fight, because the real one may have no barb right now, or may not have begun.
Result<Changes> compare(const Charts& running, const Charts& edited, bool hard) {
  Fight trial_fight{running, {.hard = hard, .report = [](const stance::Diagnostic& /*unseen*/) {}}};
  trial_fight.add_barb({});
  return trial_fight.reload(edited);
}

}  // namespace duel
