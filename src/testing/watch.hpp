// A *watch* is an expression that looks at a world between its ticks, and changes nothing. Either an agent works it
// out, or an *outsider* does, who has no variables or states, and sees the agents only through dots and group
// functions.
#pragma once

#include "world/world_runtime.hpp"

namespace stance::detail {

struct Watch {
  Cell cell;
  std::shared_ptr<const Program> program;        // an agent's chart, or the outsider's names
  std::shared_ptr<std::vector<Word>> constants;  // the outsider's
  Code code{};
  Expression expression{};
  Type type = Type::unknown;
};

/// A cell for text that is in no sheet. Its errors name the option in place of a file.
Cell option_cell(std::string_view option, std::string_view text);

class WatchCompiler {
 public:
  WatchCompiler(const LoadedDraft& draft, WorldRuntime& world);

  /// Without a `wanted` type, the watch must be a number or a bool.
  Watch for_outsider(const Cell& cell, std::optional<Type> wanted, Compilation& errors) const;
  Watch for_chart(const Cell& cell, std::uint32_t chart, Compilation& errors) const;

 private:
  void add_chart_constants(Program& outsider, WorldRuntime& world) const;
  void compile(Watch& watch, std::optional<Type> wanted, const Scope& scope, Compilation& errors) const;
  void check_named_agents(const Watch& watch, Compilation& errors) const;

  const WorldProgram& compiled_;
  std::shared_ptr<const Program> outsider_;
  std::shared_ptr<std::vector<Word>> constants_;
};

/// Call it before a world that has started evaluates a new watch.
void add_watch(WorldRuntime& world, const Watch& watch);

/// `agent` is `none` for an outsider. Otherwise it must be in the world, and have the watch's chart.
Word evaluate(WorldRuntime& world, const Watch& watch, AgentId agent = {});

/// Evaluates the watch, and returns the values that it has read, such as "hp = 3, in(Hurt) = false".
std::string values_read(WorldRuntime& world, const Watch& watch, AgentId agent = {});

}  // namespace stance::detail
