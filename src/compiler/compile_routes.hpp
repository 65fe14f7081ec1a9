// Compiles a statechart's transitions, histories and openings into rows and routes.
#pragma once

#include <string_view>
#include <unordered_map>

#include "compiler/emitter.hpp"
#include "import/scxml_draft.hpp"

namespace stance::detail {

class RouteCompiler {
 public:
  /// Adds all but the rows, if the program is a statechart.
  RouteCompiler(Program& program, Compilation& compilation);

  /// Of a rule that has a route.
  Row row(const RuleDraft& rule, StateIndex state);

 private:
  Route route(const TransitionDraft& draft, StateIndex state);
  Range add_sets(const std::vector<std::string>& events);

  Program& program_;
  Unit unit_;
  std::unordered_map<std::string_view, Waypoint> histories_;
};

Range compile_steps(const Unit& unit, const std::vector<ContentDraft>& steps, StateIndex state);

}  // namespace stance::detail
