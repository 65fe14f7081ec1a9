#include "studio/recent_history.hpp"

namespace stance::studio {

bool RecentHistory::has_everyone(const Target& target) const {
  return !traces_.empty() && traces_.front().log->options().follow.empty() && target.ids().count <= few_agents;
}

void RecentHistory::prepare(Target& target, const std::string& followed, std::size_t count) {
  const std::int64_t tick = target.tick();
  const bool traces_all = count <= few_agents && (followed.empty() || target.ids().count <= few_agents);
  const bool has_outgrown =
      !traces_.empty() && traces_.front().log->options().follow.empty() && count > 40 * few_agents;
  if (tick < std::exchange(last_tick_, tick) || has_outgrown) clear();
  if (!traces_.empty() && tick - traces_.front().first_tick >= 2 * ticks) traces_.pop_front();
  if ((traces_.empty() || tick - traces_.back().first_tick >= ticks) && (traces_all || !followed.empty())) {
    TracerOptions options{.sample = few_agents, .max_bytes = std::size_t{2} << 20U};
    if (!traces_all) options.follow = {followed};
    Trace& trace = traces_.emplace_back();
    trace.first_tick = tick;
    trace.log = std::make_shared<detail::TraceLog>(std::move(options));
  }
  for (Trace& trace : traces_) {
    trace.recorders.attach(target, [&](std::uint32_t host) {
      trace.log->leading_tick = tick + 1;  // A machine that joins the trace starts at this tick.
      return target.make_recorder(host, trace.log);
    });
  }
}

}  // namespace stance::studio
