// Runs the world of the page's sheets, where there is no game to run it.
#pragma once

#include <memory>

#include "studio/debugger.hpp"

namespace stance::studio {

class Player {
 public:
  Player();
  ~Player();

  /// Returns null for an unknown method.
  json answer(const Request& request, const Workspace& workspace);

 private:
  class Run;

  json restart(const Request& request, const Workspace& workspace);

  Debugger debugger_;
  std::unique_ptr<Run> run_;
};

}  // namespace stance::studio
