// Notices when an agent enters a state, a row fires or a condition becomes true.
#pragma once

#include <optional>

#include "studio/listeners.hpp"
#include "studio/request.hpp"

namespace stance::studio {

struct Breakpoint {
  std::string kind;
  std::string place;  // the chart of a state, or the file of a row
  std::string text;   // the path of a state, or a condition
  std::uint32_t row = 0;
  std::uint32_t agent = 0;  // 0 for any
  Target::Condition condition{};
  bool held = false;  // the value of a condition when it was last evaluated
};

struct Hit {
  std::size_t breakpoint = 0;
  std::uint32_t agent = 0;

  bool operator==(const Hit&) const = default;
};

class Breakpoints {
 public:
  /// Returns an error for each, which is empty if it is in force.
  json replace(const json& list, Target& target);
  void clear();
  /// Call it before each tick.
  void prepare(Target& target);
  /// Returns the first hit since the last call, as Status.stop, or else null.
  json take_hit(Target& target);

  /// The listeners share this, since they may outlive the studio by a tick.
  struct Shared {
    std::vector<Breakpoint> list;
    std::vector<Hit> hits;  // of the first agent that has any
  };

 private:
  std::string compile(Breakpoint& breakpoint, Target& target);

  std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
  std::vector<std::shared_ptr<const void>> compiled_for_;
  Listeners listeners_;
};

}  // namespace stance::studio
