// What `stance run` records for --report, --why and --stats.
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

  /// False, with an error, if --follow or --why names an agent or a tick that this run cannot have.
  bool finds_its_agents() const;
  /// Call it before each step.
  void prepare_step();
  /// Writes all that was asked for. False if some of it could not be told.
  bool finish();

 private:
  struct Enquiry {
    const Question& question;
    Tracer tracer;
    std::optional<ObserverId> observer{};
  };

  bool finds(const std::string& flag, const std::string& name, bool may_be_group) const;
  void watch_from(std::int64_t tick);
  void show(const std::string& text);

  const RunCommand& command_;
  World& world_;
  Console& console_;
  bool has_written_;
  std::optional<Tracer> overview_;  // for --report and --stats
  std::vector<Enquiry> enquiries_;
};

}  // namespace stance::cli
