#include "debug/deadline.hpp"

#include <cmath>

#include "debug/json.hpp"

namespace stance::detail {
namespace {

double ticks_until(double time, const Clock& host) { return larger(0.0, std::ceil(time - host.now - slack)); }

}  // namespace

double frozen_ticks(const AgentClock& own, const Clock& host) { return ticks_until(own.frozen_until, host); }

std::string Deadline::json(const AgentClock& own, const Clock& host, std::int64_t tick) const {
  const auto present = static_cast<double>(tick);
  if (kind == Kind::freeze) return json_real(present + ticks_until(time, host));
  if (!is_finite(time)) return "null";
  if (!own.has_valid_timescale()) return "[0]";
  const double left = time - own.now;
  const double own_ticks = kind == Kind::timer ? larger(1.0, std::ceil((left - slack) / own.timescale))
                                               : larger(0.0, std::floor((left + slack) / own.timescale));
  return json_real(present + frozen_ticks(own, host) + own_ticks);
}

}  // namespace stance::detail
