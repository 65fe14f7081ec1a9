// Finds mistakes in charts before they run.
#pragma once

#include <memory>
#include <vector>

#include "stance/chart.hpp"
#include "stance/draft.hpp"
#include "stance/result.hpp"

namespace stance {

namespace detail {

/// A `Chart` of any owner.
struct AnyChart {
  template <class Owner>
  AnyChart(const Chart<Owner>& chart) : program(chart.program_) {}

  std::shared_ptr<const Program> program;
};

}  // namespace detail

/// The warnings about one chart; none if it is sound. Of its mail, only what it sends to itself is judged.
Result<> check(const detail::AnyChart& chart);

/// The errors for which a `World` with default options would refuse the draft or, if there are none, the warnings
/// about it. Each of `charts` takes the place of the sheet of its name, or joins the others. Nothing is run.
Result<> check(const Draft& draft, const std::vector<detail::AnyChart>& charts = {});

}  // namespace stance
