// A World as the C API keeps it: with the game's callbacks, and with the memory of all that it has given out.
#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <vector>

#include "capi/bindings.hpp"
#include "capi/call.hpp"
#include "capi/columns.hpp"
#include "capi/records.hpp"
#include "capi/values.hpp"
#include "stance/tracer.hpp"
#include "world/world_runtime.hpp"

namespace stance {
class DebugServer;
}  // namespace stance

namespace stance::capi {

/// Each function that gives out a text or an array has a place of its own here.
struct Outputs {
  stance_world_info info{};
  std::string agent_name;
  std::vector<const char*> state_paths;
  std::vector<stance_agent> members;
  std::vector<stance_value> agent_variables;
  std::vector<stance_value> shared_variables;
  std::string reload_changes;
  std::string restore_changes;
  std::optional<Save> save;
  std::string trace;
};

struct HostedWorld {
  HostedWorld(WorldOptions options, std::size_t max_records);

  bool has_sheets() const { return !runtime.drafts.empty(); }

  // Each of these returns false, or null, after an error.
  bool require_sheets() const;
  bool require_agent(stance_agent agent) const;
  /// Inside a callback, a new agent has no states or variables yet.
  bool require_started(stance_agent agent) const;
  /// The name of an agent stands for a group of one.
  bool require_group(std::string_view name) const;
  const detail::Crowd* find_crowd(std::string_view chart) const;

  World world;
  detail::WorldRuntime& runtime = detail::runtime_of(world);
  Bindings bindings;
  RecordQueue records;
  WrittenColumns written_columns;
  std::optional<Tracer> tracer;
  ObserverId tracer_id{};
  LastingTexts texts;
  Outputs outputs;
  std::shared_ptr<DebugServer> debug_server;

  std::atomic<std::uintptr_t> thread = 0;  // the one that is inside a call
  Call* call = nullptr;                    // the innermost one
  std::size_t unfinished_calls = 0;        // A call stays unfinished if memory runs out in it.
  bool is_in_formula = false;
  const detail::Frame* hook = nullptr;  // the one that is running
};

/// Puts the lines together, and gives them out if the caller wants them.
void give_changes(const Changes& changes, std::string& buffer, const char** output);

}  // namespace stance::capi
