#include "debug/agent_log.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"

namespace stance::detail {
namespace {

// This limits the steps of one tick. Otherwise an agent that never settles, or a flood of mail, could fill the trace.
constexpr std::size_t most_kept_steps = 2000;

std::string value_json(Type type, Word word) {
  if (type == Type::real) return json_real(as_real(word));
  if (type == Type::boolean) return word != 0 ? "true" : "false";
  return type == Type::integer ? std::to_string(as_int(word)) : std::to_string(word);
}

}  // namespace

void AgentLog::add_step(std::string items, std::optional<Deadline> deadline) {
  if (steps_.size() < most_kept_steps) steps_.push_back({missing, {}, std::move(items), missing, 0, deadline});
}

void AgentLog::add_assignment(Slot variable, Word value) {
  if (steps_.size() < most_kept_steps)
    steps_.push_back({missing, {}, R"("=",)" + std::to_string(variable), variable, value});
}

void AgentLog::add_outcome(std::size_t rule, RuleOutcome outcome, std::string values,
                           std::optional<Deadline> deadline) {
  if (steps_.size() >= most_kept_steps) return;
  // These two outcomes update the rule's earlier step: a hook chooses after it was listed, and a chosen rule can lose.
  if (outcome == RuleOutcome::lost || outcome == RuleOutcome::chosen) {
    const auto latest =
        std::find_if(steps_.rbegin(), steps_.rend(), [&](const Step& step) { return step.rule == rule; });
    if (latest != steps_.rend() && (outcome == RuleOutcome::lost || latest->outcome == RuleOutcome::hook)) {
      latest->outcome = outcome;
      return;
    }
  }
  steps_.push_back({rule, outcome, std::move(values), missing, 0, deadline});
}

void AgentLog::note_removal_request(std::string asker) {
  if (removal_asker_.empty()) removal_asker_ = std::move(asker);
}

void AgentLog::note_removal() {
  if (keeping_ == Keeping::nothing) return;
  is_removed_ = true;
  // The step has the agent's name, and then the asker's if that is known and is another.
  const bool names_asker = !removal_asker_.empty() && removal_asker_ != name_;
  if (takes_detail()) add_step(R"("r",)" + json_text(name_) + (names_asker ? "," + json_text(removal_asker_) : ""));
}

void AgentLog::end_tick(const Agent& agent, const TickEnd& end) {
  if (keeping_ == Keeping::nothing) return;
  const std::string when = std::to_string(end.tick);
  note_states(agent, when);
  note_clock(agent, when);
  if (takes_detail()) {
    note_detail(agent, end);
    detail_end_ = end.tick;
  }
  if (first_ < 0) first_ = end.tick;
  last_ = end.tick;
}

void AgentLog::note_states(const Agent& agent, const std::string& tick) {
  std::string states;
  if (!is_removed_) agent.for_each_leaf(0, [&](StateIndex leaf) { states += "," + std::to_string(leaf); });
  if (first_ < 0 || states != latest_states_) add_item(timeline_, json_list(tick + states));
  latest_states_ = std::move(states);
}

void AgentLog::note_clock(const Agent& agent, const std::string& tick) {
  const bool has_missed = agent.clock->misses_tick && agent.running();
  std::string clock = "," + json_real(agent.clock->timescale) + (has_missed ? ",1" : ",0");
  if (clock != latest_clock_) add_item(clock_, json_list(tick + clock));
  latest_clock_ = std::move(clock);
}

void AgentLog::note_detail(const Agent& agent, const TickEnd& end) {
  const std::string tick = std::to_string(end.tick);
  const auto add = [&](std::string& list, const std::string& item) {
    add_item(list, item);
    detail_bytes_ += item.size() + 1;
  };
  values_.resize(agent.program->variables().size());
  latest_values_.resize(values_.size());
  for (Slot slot = 0; slot < values_.size(); ++slot) {
    const Word value = agent.get(agent.program->variables()[slot]);
    if (std::exchange(latest_values_[slot], value) == value && first_ >= 0) continue;
    add(values_[slot], tick + "," + value_json(agent.program->variables()[slot].type, value));
  }
  std::string why;
  for (auto& [rule, outcome, rest, variable, value, deadline] : steps_) {
    // A value that the variable still has is left out. So the ticks of a counter have equal steps, which are kept once.
    if (variable != missing && value != latest_values_[variable])
      rest += "," + value_json(agent.program->variables()[variable].type, value);
    if (deadline) rest += "," + deadline->json(*agent.clock, end.host, end.tick);
    const std::string lead = rule == missing ? "" : std::to_string(rule) + ",\"" + static_cast<char>(outcome) + '"';
    why += "," + json_list(lead + rest);
  }
  if (steps_.size() == most_kept_steps) why += R"(,["t"])";
  if (*agent.status == Status::stopped) {
    const bool keeps_too_many = agent.kept != nullptr && agent.kept->size() == limits::kept_messages;
    why += keeps_too_many ? R"(,["x","kept"])" : R"(,["x"])";
  }
  steps_.clear();
  if (first_ < 0 || why != latest_why_) add(why_, json_list(tick + why));
  latest_why_ = std::move(why);
  if (end.status == latest_status_) return;
  add(status_, json_list(tick + end.status));
  latest_status_ = end.status;
}

void AgentLog::drop_detail() {
  keeping_ = std::max(keeping_, Keeping::states);
  detail_end_ = -1;
  detail_bytes_ = 0;
  for (std::string& values : values_) std::string{}.swap(values);
  std::string{}.swap(why_);
  std::string{}.swap(status_);
  known = {};
}

void AgentLog::drop() {
  drop_detail();
  close();
  std::string{}.swap(timeline_);
  std::string{}.swap(clock_);
}

void AgentLog::append_json(std::string& json) const {
  JsonObject agent;
  agent.add_number("id", id_).add_text("name", name_).add_number("chart", static_cast<std::int64_t>(chart_->number()));
  agent.add_number("first", first_).add_number("last", last_).add_number("detail", detail_end_);
  if (spawned_by_) agent.add_number("spawned_by", *spawned_by_);
  if (is_removed_) agent.add("removed", "true");
  json.append(agent.unclosed_json()).append(R"(,"states":[)").append(timeline_).append(R"(],"values":[)");
  for (const std::string& changes : values_)
    json.append(&changes == values_.data() ? "[" : ",[").append(changes) += ']';
  if (!clock_.empty()) json.append(R"(],"clock":[)").append(clock_);
  if (!status_.empty()) json.append(R"(],"status":[)").append(status_);
  json.append(R"(],"why":[)").append(why_).append("]}");
}

}  // namespace stance::detail
