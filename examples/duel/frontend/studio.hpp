// Shows a fight's machines in the studio, with `--debug`.
#pragma once

#include <functional>

#include "common/debugging.hpp"
#include "rules/live_sheets.hpp"
#include "rules/options.hpp"

namespace duel {

/// `fight` returns null while there is none.
inline stance::DebugOptions debug_options(const Options& options, LiveSheets& sheets, std::function<Fight*()> fight) {
  const auto reload = [&sheets, fight = std::move(fight)](const stance::Draft& draft) {
    const Edit edit = sheets.apply(stance::Result<stance::Draft>{draft}, fight());
    using Changed = stance::Result<stance::Changes>;
    return edit.accepted ? Changed{{edit.changes}, edit.diagnostics} : Changed{edit.diagnostics};
  };
  return {.sheets = options.sheets, .title = "The duel", .reload = reload};
}

inline std::vector<stance::DebugMachine> machines_of(Fight* fight) {
  if (fight == nullptr) return {};
  std::vector<stance::DebugMachine> machines{{fight->boss().machine, fight->boss(), "boss"},
                                             {fight->player().machine, fight->player(), "player"},
                                             {fight->bot().machine, fight->bot(), "autoplay"}};
  for (Barb& barb : fight->barbs()) machines.emplace_back(barb.machine, barb, barb.name);
  return machines;
}

}  // namespace duel
