// Records a run for --report, --why and --stats, and writes their output when the run ends.
#include "inspection/inspection.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <limits>
#include <nlohmann/json.hpp>

#include "agent_names.hpp"
#include "base/diagnostics.hpp"
#include "console.hpp"
#include "debug/world_details.hpp"
#include "import/files/kinds.hpp"
#include "inspection/outputs.hpp"

namespace stance::cli {
namespace {

// Recording is slow, so --why records only this many ticks before the tick that it explains.
constexpr std::int64_t lookback_ticks = 10'000;

std::string title_of(const std::string& path) {
  const std::filesystem::path whole = std::filesystem::absolute(detail::path_of(path)).lexically_normal();
  return (whole.has_filename() ? whole : whole.parent_path()).filename().string();
}

}  // namespace

Inspection::Inspection(const RunCommand& command, World& world, Console& console)
    : command_(command), world_(world), console_(console), has_written_(command.format == Format::text) {
  if (command.report || command.stats) {
    TracerOptions options{.title = title_of(command.path), .follow = command.follow, .counts_all = command.stats};
    if (!command.report) options.sample = 0;
    world.observe(run_tracer_.emplace(std::move(options)));
  }
  for (const WhyQuery& query : command.why_queries) {
    const TracerOptions options{.follow = {query.agent}, .max_bytes = std::numeric_limits<std::size_t>::max()};
    queries_.push_back({query, Tracer{options}});
  }
  update_observers(0);
}

bool Inspection::check_agents_and_ticks() const {
  bool found = true;
  for (const std::string& name : command_.follow) found = check_agent_exists("--follow", name, true) && found;
  const std::int64_t first = command_.restore ? world_.tick() + 1 : 0;
  for (const auto& [agent, tick] : command_.why_queries) {
    found = check_agent_exists("--why", agent, false) && found;
    const bool is_late = command_.ticks && !command_.interactive && tick - world_.tick() > *command_.ticks;
    if (tick >= first && !is_late) continue;
    console_.error(is_late ? fmt::format("--why asks about tick {}, after the run ends; give --ticks {}", tick,
                                         tick - world_.tick())
                           : fmt::format("--why asks about tick {}, but the save goes on from tick {}", tick, first));
    found = false;
  }
  return found;
}

bool Inspection::check_agent_exists(const std::string& flag, const std::string& name, bool may_be_group) const {
  // At the prompt, a person can spawn agents even if no sheet does.
  const auto may_exist = [&](const std::string& agent) {
    return world_.find(agent) || may_come_or_go(world_, agent) ||
           (command_.interactive && detail::is_listed_agent(world_, agent));
  };
  if (may_exist(name)) return true;
  const std::vector<AgentId> members =
      detail::is_listed_group(world_, name) ? world_.agents(name) : std::vector<AgentId>{};
  const std::string first_member = members.empty() ? name + "#1" : world_.name(members[0]);
  if ((may_exist(first_member) || detail::is_listed_group(world_, name)) && may_be_group) return true;
  detail::Suggestion suggestion{name};
  const std::vector<AgentId> agents = world_.agents();
  for (std::size_t index = 0; index < agents.size() && index < 1000; ++index)
    suggestion.consider(world_.name(agents[index]));
  const std::string advice = may_exist(first_member) ? "; name one of the group, such as '" + first_member + "'"
                             : detail::is_listed_group(world_, name) ? "; that is a group, so name one of its agents"
                             : agents.empty()                        ? ""
                                              : suggestion.text("; the first is '" + world_.name(agents[0]) + "'");
  console_.error(fmt::format("{}: there is no agent '{}'{}", flag, name, advice));
  return false;
}

void Inspection::prepare_step() { update_observers(world_.tick() + 1); }

void Inspection::update_observers(std::int64_t tick) {
  for (auto& [query, tracer, observer] : queries_) {
    const bool is_near = tick <= query.tick && query.tick - tick <= lookback_ticks;
    if (is_near && !observer) observer = world_.observe(tracer);
    if (!is_near && observer) world_.forget(*std::exchange(observer, std::nullopt));
  }
}

bool Inspection::finish() {
  bool succeeded = true;
  for (const auto& [query, tracer, observer] : queries_) {
    const std::optional<std::string> answer =
        explanation(nlohmann::json::parse(tracer.json()), query.agent, query.tick, console_.output());
    if (answer) {
      show(*answer);
    } else {
      console_.error(fmt::format("--why: the run ended before tick {}", query.tick));
      succeeded = false;
    }
  }
  if (!run_tracer_) return succeeded;
  nlohmann::json trace = studio::pack_trace(run_tracer_->json());
  if (command_.stats) show(statistics(trace, console_.output()));
  if (command_.report) write_report(std::move(trace), *command_.report);
  return succeeded;
}

// Under --format jsonl, standard output holds only records, so the text goes to standard error.
void Inspection::show(const std::string& text) {
  if (command_.format == Format::jsonl) return console_.write_stderr(text);
  console_.write(has_written_ ? "\n" + text : text);
  has_written_ = true;
}

}  // namespace stance::cli
