#include "compiler/checks/checks.hpp"

#include <string>

namespace stance::detail::checks {

std::vector<Diagnostic> run(const WorldProgram& compiled, const WorldDraft* world, Diagnostics& found) {
  for (const WorldProgram::Chart& one : compiled.charts) {
    const Subject chart{*one.program, found};
    const Reach reach = find_reach(*one.program, warn_of_beaten_rows(chart));
    warn_of_unreachable_states(chart, reach);
    warn_of_idle_dones(chart, reach);
    warn_of_dead_ends(chart, reach, warn_of_idle_backs(chart, reach));
    warn_of_loops(chart, reach);
  }
  warn_of_unhandled_mail(compiled, world, found);
  warn_of_unused_names(compiled, world, found);

  std::vector<Diagnostic> all = found.sorted();
  if (found.full_of_warnings()) {
    const std::string shown = std::to_string(limits::diagnostics);
    all.push_back(diagnose(Severity::warning, {}, {}, "only " + shown + " warnings are shown; there may be more"));
  }
  return all;
}

}  // namespace stance::detail::checks
