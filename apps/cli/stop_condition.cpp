// Tests the condition of `until`. The condition becomes the argument of a call to the game, and an observer reads it.
#include "stop_condition.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "debug/world_details.hpp"
#include "log_filter.hpp"
#include "run_history.hpp"
#include "text.hpp"

namespace stance::cli {

StopCondition::StopCondition(const World& world, std::string_view who, std::string_view condition, Console& console)
    : world_(world), console_(console), who_(who), condition_(condition), copy_(scratch_world_for(world)) {
  copy_.observe([this](const Record& record) {
    if (record.type != Record::Type::call || record.name != "until") return;
    const bool* holds = record.args.size() == 1 ? std::get_if<bool>(record.args.data()) : nullptr;
    if (holds == nullptr) is_bool_ = false;
    if (holds != nullptr && *holds && !holds_for_) holds_for_ = record.agent;
  });
}

bool StopCondition::is_reached() {
  world_.snapshot(snapshot_);
  copy_.restore(snapshot_);
  if (tested_names_.empty() && !choose_agents()) return true;
  for (const std::string& name : tested_names_) {
    if (agents_named(name).empty()) continue;
    const Result<> evaluated = evaluate(name);  // A reload may have removed a name that the condition uses.
    if (evaluated) continue;
    console_.report(evaluated.diagnostics());
    return true;
  }
  if (!is_bool_) {
    console_.error(fmt::format("until takes a condition that is true or false, such as hp < 10, not '{}'", condition_));
    return true;
  }
  if (holds_for_) return stop(fmt::format("{} holds for {}", condition_, world_.name(holds_for_)));
  return has_lost_an_agent();
}

// An agent that has ended runs no input, so the condition may have become true without being seen. Removals are usual
// in a group, so they stop the run only when nobody is left to test and nobody can come.
bool StopCondition::has_lost_an_agent() {
  const auto is_removed = [&](AgentId agent) { return world_.status(agent) == Status::absent; };
  const bool is_one_agent = !who_.empty() && !detail::is_listed_group(world_, who_) && !detail::same_name(who_, "all");
  if (std::erase_if(tested_agents_, is_removed) > 0 && is_one_agent) return stop(who_ + " was removed");
  for (const AgentId agent : tested_agents_) {
    if (world_.status(agent) == Status::running) continue;
    const std::string_view end = world_.status(agent) == Status::finished ? "has finished" : "was stopped";
    return stop(fmt::format("{} {} in {}", world_.name(agent), end, world_.current(agent)));
  }
  if (!tested_agents_.empty()) return false;
  const bool may_get_newcomers = !is_one_agent && !detail::spawned_rows(world_).empty();
  const auto has_running_agent = [&](std::string_view name) {
    return std::ranges::any_of(agents_named(name),
                               [&](AgentId agent) { return world_.status(agent) == Status::running; });
  };
  if (may_get_newcomers ? has_running_agent("all") : std::ranges::any_of(tested_names_, has_running_agent))
    return false;
  return stop("no agent that could be tested is still running");
}

// Finds who can test the condition. If no agent can, reports the errors and returns false.
bool StopCondition::choose_agents() {
  add_stand_ins();
  const Result<> for_all = evaluate(who_);
  if (for_all) {
    tested_names_.push_back(who_.empty() ? "all" : who_);
  } else if (who_.empty()) {
    std::set<std::string> tried;
    for (const AgentId agent : copy_.agents()) {
      const std::string name{without_member_number(copy_.name(agent))};
      if (tried.insert(name).second && evaluate(name)) tested_names_.push_back(name);
    }
  }
  if (tested_names_.empty()) console_.report(for_all.diagnostics());
  for (const std::string& name : tested_names_) {
    for (const AgentId agent : agents_named(name)) {
      if (world_.status(agent) == Status::running) tested_agents_.push_back(agent);
    }
  }
  copy_.restore(snapshot_);
  holds_for_ = {};
  return !tested_names_.empty();
}

// A row that has no agents now may get some later. One of each is spawned in the copy, to try the condition on.
void StopCondition::add_stand_ins() {
  for (const std::string& row : detail::spawned_rows(world_)) {
    if (copy_.agents(row).empty()) copy_.spawn(row);
  }
}

std::vector<AgentId> StopCondition::agents_named(std::string_view name) const {
  const AgentId named = world_.find(name);
  return named ? std::vector{named} : world_.agents(name);
}

Result<> StopCondition::evaluate(std::string_view who) {
  return copy_.input({.agent = who, .action = "until(" + condition_ + ")"});
}

bool StopCondition::stop(const std::string& reason) {
  console_.write_stderr(fmt::format("stance: at tick {}, {}\n", world_.tick(), printable(reason)));
  return true;
}

}  // namespace stance::cli
