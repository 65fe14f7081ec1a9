// Tells whether any rule of a chart waits for a message.
#pragma once

#include <string_view>
#include <vector>

#include "compiler/checks/event_set_index.hpp"
#include "compiler/checks/rule_analysis.hpp"

namespace stance::detail::checks {

/// The sets of events that the rules of some charts wait for.
class HandledEvents {
 public:
  void add(const Program& program) {
    for (const Rule& rule : program.rules) {
      for (const Range set : event_sets_of(program, rule)) {
        const std::span<const std::uint64_t> keys = set.of(program.event_keys);
        if (sets_.find(keys) != nullptr) continue;
        sets_.add(keys, rule);
        for (const std::uint64_t key : keys)
          names_.push_back(program.code.events.names()[program.code.events.place(key)]);
      }
    }
  }

  bool handles(const OwnedEvents& events) const { return !sets_.is_complete() || sets_.find(events.keys()) != nullptr; }
  const std::vector<std::string_view>& names() const { return names_; }

 private:
  EventSetIndex sets_;
  std::vector<std::string_view> names_;
};

/// One for each of WorldProgram::charts.
using HandledByChart = std::vector<HandledEvents>;

}  // namespace stance::detail::checks
