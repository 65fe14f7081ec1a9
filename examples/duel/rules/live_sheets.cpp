#include "rules/live_sheets.hpp"

#include <utility>

namespace duel {

std::optional<Edit> LiveSheets::poll(Fight* fight, stance::Watcher::Clock::time_point now) {
  const auto draft = watcher_.poll(now);
  return draft ? std::optional{apply(*draft, fight)} : std::nullopt;
}

Edit LiveSheets::apply(const stance::Result<stance::Draft>& draft, Fight* fight) {
  stance::Result<Charts> edited = load_charts(draft);
  if (!edited) return Edit{.diagnostics = edited.diagnostics()};
  const auto changes = compare(charts_.value(), edited.value(), fight != nullptr && fight->hard());
  if (!changes) return Edit{.diagnostics = changes.diagnostics()};

  charts_ = std::move(edited);
  Edit edit{.accepted = true, .changes = changes.value().lines, .diagnostics = charts_.diagnostics()};
  if (fight == nullptr) return edit;

  const bool has_barbs = !fight->barbs().empty();
  const auto reloaded = fight->reload(charts_.value());
  if (!reloaded) return Edit{.diagnostics = reloaded.diagnostics()};
  // Prefer the fight's own list of changes, which says who had to change state. If the fight has no barb, that list
  // lacks the changes to the barb's sheet, so those are taken from `compare`.
  std::erase_if(edit.changes, [&](const std::string& line) { return has_barbs || !line.starts_with("barb:"); });
  edit.changes.insert(edit.changes.begin(), reloaded.value().lines.begin(), reloaded.value().lines.end());
  return edit;
}

}  // namespace duel
