// Tests the condition of `until`. The condition becomes the argument of a call to the game, and an observer reads it.
#include "stop_condition.hpp"

#include <fmt/format.h>

#include <utility>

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
  if (tested_names_.empty()) {
    if (!choose_agents()) return true;
  } else {
    for (const std::string& name : tested_names_) {
      const Result<> evaluated = evaluate(name);  // A reload may have removed a name that the condition uses.
      if (evaluated) continue;
      console_.report(evaluated.diagnostics());
      return true;
    }
  }
  if (!is_bool_) {
    console_.error(fmt::format("until takes a condition that is true or false, such as hp < 10, not '{}'", condition_));
    return true;
  }
  if (holds_for_) return stop(fmt::format("{} holds for {}", condition_, world_.name(holds_for_)));
  // An agent that has ended runs no input, so the condition may have become true without being seen.
  for (const AgentId agent : tested_agents_) {
    if (world_.status(agent) == Status::running) continue;
    const std::string_view end = world_.status(agent) == Status::finished ? "has finished" : "was stopped";
    return stop(fmt::format("{} {} in {}", world_.name(agent), end, world_.current(agent)));
  }
  return tested_agents_.empty() && stop("no agent that could be tested is still running");
}

// Tests the condition for the first time. If no agent can test it, reports the errors and returns false.
bool StopCondition::choose_agents() {
  const Result<> for_all = evaluate(who_);
  if (for_all) {
    tested_names_.push_back(who_.empty() ? "all" : who_);
  } else if (who_.empty()) {
    std::string previous;
    for (const AgentId agent : world_.agents()) {
      const std::string name{without_member_number(world_.name(agent))};
      if (std::exchange(previous, name) != name && evaluate(name)) tested_names_.push_back(name);
    }
  }
  if (tested_names_.empty()) console_.report(for_all.diagnostics());
  for (const std::string& name : tested_names_) {
    const AgentId named = world_.find(name);
    for (const AgentId agent : named ? std::vector{named} : world_.agents(name)) {
      if (world_.status(agent) == Status::running) tested_agents_.push_back(agent);
    }
  }
  return !tested_names_.empty();
}

Result<> StopCondition::evaluate(std::string_view who) {
  return copy_.input({.agent = who, .action = "until(" + condition_ + ")"});
}

bool StopCondition::stop(const std::string& reason) {
  console_.write_stderr(fmt::format("stance: at tick {}, {}\n", world_.tick(), printable(reason)));
  return true;
}

}  // namespace stance::cli
