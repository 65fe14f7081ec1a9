#include "runtime/cycle.hpp"

#include <algorithm>
#include <utility>

#include "base/diagnostics.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace stance::detail {

void Cycle::note(std::string what, const Place* origin) {
  steps_.push_back(std::move(what));
  if (origin != nullptr) origin_ = origin;
}

Diagnostic Cycle::explain(const std::string& agent) const {
  constexpr std::ptrdiff_t longest = 12;
  std::ptrdiff_t period = 1;
  while (period <= longest && !std::equal(steps_.begin() + period, steps_.end(), steps_.begin())) ++period;
  std::string path;
  for (auto step = steps_.begin(); step != steps_.begin() + std::min(period, longest); ++step) path += *step + " -> ";
  path += period <= longest ? steps_.front() : "...";
  return diagnose(Severity::error, {{}, origin_ != nullptr ? *origin_ : Place{}}, {},
                  quoted(agent) + " never settles, and was stopped after " + with_commas(limits::settle_rounds) +
                      " rounds of the cycle " + path);
}

}  // namespace stance::detail
