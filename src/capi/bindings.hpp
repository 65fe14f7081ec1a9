// The callbacks that the game has bound by name, which are put into each version of the sheets.
#pragma once

#include <string>
#include <vector>

#include "capi/callbacks.hpp"
#include "stance/draft.hpp"

namespace stance::capi {

class Bindings {
 public:
  /// It replaces an earlier binding of the same thing. Only a hook has a chart.
  void add(const Callback& callback, std::string chart);
  /// Returns a copy of the sheets that has the callbacks. `if_missing` is for a hook whose chart or state is not there.
  Result<Draft> attach(const Draft& draft, Severity if_missing) const;
  /// Warns of calls and formulas that the world's sheets do not have, since their names may be misspelt.
  void warn_of_unused(const HostedWorld& world) const;

 private:
  struct Binding {
    Callback callback;
    std::string chart;
  };

  std::vector<Binding> bindings_;
};

}  // namespace stance::capi
