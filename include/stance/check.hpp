// Finds mistakes in charts before they run.
#pragma once

#include <memory>
#include <vector>

#include "stance/chart.hpp"
#include "stance/draft.hpp"
#include "stance/result.hpp"

namespace stance {

namespace detail {

/// Holds a `Chart` of any owner type.
struct AnyChart {
  template <class Owner>
  AnyChart(const Chart<Owner>& chart) : program(chart.program_) {}

  std::shared_ptr<const Program> program;
};

}  // namespace detail

/// Returns the warnings about one chart, or no diagnostics if it has no mistakes. Mail is checked only where the chart
/// sends it to itself.
Result<> check(const detail::AnyChart& chart);

/// Returns an error for each state of the chart whose `Locals` have no Codec. Call it at start-up if the game saves,
/// because a save fails only if such a state is active.
Result<> check_codecs(const detail::AnyChart& chart);

/// Checks a draft without running it. Returns the errors for which a `World` with default options would refuse the
/// draft. If there are no errors, it returns the warnings. Each of `charts` replaces the sheet of the same name, or is
/// added to the world if there is no such sheet.
Result<> check(const Draft& draft, const std::vector<detail::AnyChart>& charts = {});

}  // namespace stance
