// Finds what has made a world's states too many to search.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "world/world_runtime.hpp"

namespace stance::detail {

class GrowthSurvey {
 public:
  /// Notes the numbers of the state that the world is in. A state is late if it is among the last to have been found.
  void add(WorldRuntime& world, bool is_late);
  /// Returns sentences about the numbers that kept growing or, if none did, about the one that had the most values.
  std::vector<std::string> findings() const;

 private:
  struct Quantity {
    std::set<double> values;
    std::size_t late_extremes = 0;  // how often a late state had a value outside all earlier ones
    bool is_float = false;
  };

  void note(const std::string& name, double value, bool is_float = false);
  void note_variable(const std::string& name, Type type, Word value);
  void add_agent(const WorldRuntime& world, const Agent& agent);

  std::map<std::string, Quantity> quantities_;
  bool is_late_ = false;
};

}  // namespace stance::detail
