// The log of the shared variables. Only changes are kept, as JSON.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "debug/trace_values.hpp"
#include "runtime/shared_variables.hpp"

namespace stance::detail {

class SharedLog {
 public:
  /// Each machine has shared variables of its own. `machine` is its id in the trace, or 0 for a world.
  void end_tick(const SharedVariables& variables, std::uint32_t machine, std::int64_t tick, const ValueWriter& writer);

  std::size_t bytes() const { return bytes_; }
  /// Returns the items of a JSON list. It is empty if there are no shared variables.
  std::string json() const;

 private:
  struct Entry {
    JsonObject heading;
    std::string changes{};  // pairs of a tick and a value
    Word latest = 0;
    std::int64_t last = 0;  // A reload may take the variable away.
  };

  std::vector<Entry> entries_;
  std::map<std::pair<std::uint32_t, std::uint64_t>, std::size_t> indices_;  // by machine and SlotInfo::key
  std::size_t bytes_ = 0;
};

}  // namespace stance::detail
