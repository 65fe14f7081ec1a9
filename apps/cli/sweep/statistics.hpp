// Sums up the values that one measure had in the runs of one setting.
#pragma once

#include <span>

namespace stance::cli {

/// A figure that needs more values than there are is NaN.
struct Summary {
  double mean = 0;
  double deviation = 0;  // the standard deviation of the sample
  double low = 0;        // These two are the 95% confidence interval of the mean.
  double high = 0;
  double least = 0;
  double most = 0;
};

/// There must be a value. The interval is Wilson's if each value is a bool, and otherwise Student's.
Summary summarize(std::span<const double> values, bool are_bools);

}  // namespace stance::cli
