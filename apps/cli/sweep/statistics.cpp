#include "sweep/statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

namespace stance::cli {
namespace {

constexpr double normal_quantile = 1.959963985;  // for 97.5%

// The same quantile of Student's distribution. From five degrees of freedom on, its series is within 0.02%.
double student_quantile(std::size_t degrees) {
  constexpr std::array first{std::numeric_limits<double>::quiet_NaN(), 12.7062, 4.30265, 3.18245, 2.77645};
  if (degrees < first.size()) return first[degrees];
  const double inverse = 1 / static_cast<double>(degrees);
  return normal_quantile + inverse * (2.372271 + inverse * (2.822499 + inverse * (2.555850 + inverse * 1.589534)));
}

}  // namespace

Summary summarize(std::span<const double> values, bool are_bools) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const double deviation = std::sqrt(squares / (count - 1));
  double centre = mean;
  double reach = student_quantile(values.size() - 1) * deviation / std::sqrt(count);
  if (are_bools) {
    const double weight = normal_quantile * normal_quantile / count;
    centre = (mean + weight / 2) / (1 + weight);
    reach = std::sqrt(weight * (mean * (1 - mean) + weight / 4)) / (1 + weight);
  }
  const double low = are_bools && mean == 0 ? 0 : centre - reach;
  return {mean, deviation, low, centre + reach, std::ranges::min(values), std::ranges::max(values)};
}

}  // namespace stance::cli
