// Describes a chart for the page, which lays it out with Graphviz.
#pragma once

#include "import/draft.hpp"
#include "studio/request.hpp"

namespace stance::studio {

/// A drawing that has only a note, which says why there is no picture.
json no_drawing(const std::string& note);
json drawing_json(const detail::ChartDraft& chart, const detail::WorldDraft& world);
/// `chart` is an element of a trace's "charts".
json drawing_json(const json& chart);

}  // namespace stance::studio
