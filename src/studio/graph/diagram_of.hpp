// Builds a Diagram from a chart's draft or from a chart in a trace.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "compiler/compilation.hpp"
#include "compiler/library.hpp"
#include "import/draft.hpp"
#include "studio/graph/diagram.hpp"

namespace stance::studio {

struct DiagramOptions {
  bool opens_parts = false;
  bool is_only_used = false;  // The sheet may go to states that only its users have, and may have no states.
};

/// Reports errors only in states and targets. Expressions are not checked, so they may use names that a game binds.
Diagram diagram_of(const detail::ChartDraft& chart, const detail::WorldDraft& world, const detail::Library& library,
                   const DiagramOptions& options, detail::Compilation& errors);

/// `chart` is an element of a trace's "charts". Throws if the chart is damaged.
Diagram diagram_of(const nlohmann::json& chart);

}  // namespace stance::studio
