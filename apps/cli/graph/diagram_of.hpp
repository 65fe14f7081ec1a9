// The two things from which a diagram is made.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "compiler/compilation.hpp"
#include "graph/diagram.hpp"

namespace stance::cli {

/// Judges only the states and the targets, so expressions may use names that a game binds.
Diagram diagram_of(const detail::ChartDraft& chart, const detail::WorldDraft& world, detail::Compilation& errors);

/// One of a trace's charts. Throws if it is damaged.
Diagram diagram_of(const nlohmann::json& chart);

}  // namespace stance::cli
