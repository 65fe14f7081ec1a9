#include "rules/live_sheets.hpp"

#include <utility>

namespace duel {

std::optional<Edit> LiveSheets::poll(Fight* fight, stance::Watcher::Clock::time_point now) {
  const auto draft = watcher_.poll(now);
  if (!draft) return std::nullopt;
  stance::Result<Charts> edited = load_charts(*draft);
  if (!edited) return Edit{.diagnostics = edited.diagnostics()};
  const auto changes = compare(charts_.value(), edited.value());
  if (!changes) return Edit{.diagnostics = changes.diagnostics()};

  charts_ = std::move(edited);
  Edit edit{.accepted = true, .changes = changes.value().lines, .diagnostics = charts_.diagnostics()};
  if (fight == nullptr) return edit;

  const bool has_barbs = !fight->barbs().empty();
  const auto reloaded = fight->reload(charts_.value());
  if (!reloaded) return Edit{.diagnostics = reloaded.diagnostics()};
  // The fight's own account says who had to change state, but it knows the barb's sheet only through a barb.
  std::erase_if(edit.changes, [&](const std::string& line) { return has_barbs || !line.starts_with("barb:"); });
  edit.changes.insert(edit.changes.begin(), reloaded.value().lines.begin(), reloaded.value().lines.end());
  return edit;
}

}  // namespace duel
