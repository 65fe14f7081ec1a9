// Lists the names in sheets, for completion and for the buttons that send events. The sheets may have errors.
#pragma once

#include <vector>

#include "base/name_table.hpp"
#include "import/draft.hpp"
#include "studio/request.hpp"

namespace stance::studio {

/// Adds each event, or set of events, that a row of the chart waits for.
void add_awaited_events(const detail::ChartDraft& chart, detail::NameTable<bool>& events);

/// Returns an object with "charts", "events" and "agents".
json names_json(const detail::WorldDraft& world);

}  // namespace stance::studio
