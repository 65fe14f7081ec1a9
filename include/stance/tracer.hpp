// Recording what agents do, and why, for the inspector.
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
  /// The agents to keep in detail, or groups of numbered ones. If it is empty, a sample is kept.
  std::vector<std::string> follow{};
  std::size_t sample = 100;  ///< How many agents. Past it, a chart still gets three.
  /// Past this, the detail of one agent after another is dropped. The charts' own text is not counted.
  std::size_t max_bytes = std::size_t{24} << 20;
};

/// Hand it to `observe` of one World, or of any number of Machines that tick together on one thread. It is a shared
/// handle, so it may outlive them, and they it. While a world is traced, its agents step one at a time.
class Tracer {
 public:
  explicit Tracer(TracerOptions options = {});

  /// The trace up to the last whole tick. `stance view` makes a page of it.
  std::string json() const;

 private:
  friend class detail::MachineCore;
  friend class World;

  std::shared_ptr<detail::TraceLog> trace_;
};

}  // namespace stance
