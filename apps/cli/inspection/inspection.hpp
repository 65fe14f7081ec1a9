// Records a run for --report, --why and --stats, and writes their output when the run ends.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "commands.hpp"
#include "stance/tracer.hpp"
#include "stance/world.hpp"

namespace stance::cli {

class Inspection {
 public:
  Inspection(const RunCommand& command, World& world, Console& console);

  /// Reports an error and returns false if --follow or --why names an agent or a tick that is not in this run.
  bool check_agents_and_ticks() const;
  /// Starts and stops the tracers of --why. Call this before each step of the world.
  void prepare_step();
  /// Writes every output that was requested. Returns false if the run ended before a tick that --why names.
  bool finish();

 private:
  struct TracedQuery {
    const WhyQuery& query;
    Tracer tracer;
    std::optional<ObserverId> observer{};
  };

  bool check_agent_exists(const std::string& flag, const std::string& name, bool may_be_group) const;
  void update_observers(std::int64_t tick);
  void show(const std::string& text);

  const RunCommand& command_;
  World& world_;
  Console& console_;
  bool has_written_;
  std::optional<Tracer> run_tracer_;  // Records the whole run for --report and --stats.
  std::vector<TracedQuery> queries_;
};

}  // namespace stance::cli
