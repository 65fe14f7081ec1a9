// `Tracer`, which records what agents do and why, for the inspector.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace stance {

namespace detail {
class MachineCore;
class TraceLog;
}  // namespace detail

struct TracerOptions {
  std::string title{};
  /// The agents, or groups, whose details are kept. If this is empty, a sample is kept.
  std::vector<std::string> follow{};
  /// The number of agents in the sample. When it is full, each further chart still gets three, until twice this number
  /// are kept. A group in `follow` adds members only while fewer than this number are kept.
  std::size_t sample = 100;
  /// When the trace passes this size, the details of one agent after another are dropped. The text of the charts does
  /// not count towards the size.
  std::size_t max_bytes = std::size_t{24} << 20;
  /// In a world of more than 5,000 agents, a tracer that has a `follow` counts the states and rows of only those
  /// agents, so that all others keep their speed. Set this to count every agent anyway.
  bool counts_all = false;
};

/// Records a trace. Pass it to `observe` of one World, or of any number of Machines that tick together on one thread. A
/// Tracer is a shared handle, so it may be destroyed before or after them. The agents that are traced step one at a
/// time.
class Tracer {
 public:
  explicit Tracer(TracerOptions options = {});

  /// Returns the trace up to the last complete tick. `stance view` turns it into a web page.
  std::string json() const;

 private:
  friend class detail::MachineCore;
  friend class World;

  std::shared_ptr<detail::TraceLog> trace_;
};

}  // namespace stance
