#include "capi/hosted_world.hpp"

#include "persist/unknown_payloads.hpp"

namespace stance::capi {
namespace {

WorldOptions reporting_to(HostedWorld* world, WorldOptions options) {
  options.report = [world](const Diagnostic& diagnostic) { world->call->report(diagnostic); };
  return options;
}

}  // namespace

HostedWorld::HostedWorld(WorldOptions options, std::size_t max_records)
    : world(reporting_to(this, std::move(options))), records(max_records) {
  detail::keep_unknown_payloads(world);
}

bool HostedWorld::require_sheets() const {
  return has_sheets() || call->fail(STANCE_ERROR_NOT_ALLOWED, "this world has not loaded its sheets yet");
}

bool HostedWorld::require_agent(stance_agent agent) const {
  return runtime.agents.directory.locate({agent}) != nullptr ||
         call->fail(STANCE_ERROR_HANDLE, "the agent " + detail::quoted(world.name({agent})) + " is not in this world");
}

bool HostedWorld::require_started(stance_agent agent) const {
  return require_agent(agent) &&
         (world.status({agent}) != Status::absent ||
          call->fail(STANCE_ERROR_NOT_ALLOWED,
                     "the agent " + detail::quoted(world.name({agent})) + " starts only at the end of this step"));
}

bool HostedWorld::require_group(std::string_view name) const {
  const detail::AgentDirectory& directory = runtime.agents.directory;
  return directory.find(name) || directory.find_group(name) != detail::missing ||
         call->fail(STANCE_ERROR_ARGUMENT,
                    "no agent or group is called " + detail::quoted(name) +
                        detail::Suggestion{name}.consider("all").consider_all(directory.names()).text());
}

const detail::Crowd* HostedWorld::find_crowd(std::string_view chart) const {
  detail::Suggestion suggestion{chart};
  if (const std::size_t number = runtime.agents.find_crowd(chart, 0); number != detail::missing)
    return &runtime.agents.crowds[number];
  for (const detail::Crowd& crowd : runtime.agents.crowds) suggestion.consider(crowd.program().name);
  call->fail(STANCE_ERROR_ARGUMENT, "unknown chart " + detail::quoted(chart) + suggestion.text());
  return nullptr;
}

void give_changes(const Changes& changes, std::string& buffer, const char** output) {
  buffer.clear();
  for (const std::string& line : changes.lines) buffer.append(line).append("\n");
  if (output != nullptr) *output = buffer.c_str();
}

}  // namespace stance::capi
