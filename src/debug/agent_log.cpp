#include "debug/agent_log.hpp"

#include <algorithm>
#include <utility>

#include "ir/arithmetic.hpp"

namespace stance::detail {
namespace {

// An agent that never settles, or a flood of mail, would fill a trace with one tick.
constexpr std::size_t most_happenings = 2000;

std::string value_json(Type type, Word word) {
  if (type == Type::real) return json_real(as_real(word));
  if (type == Type::boolean) return word != 0 ? "true" : "false";
  return type == Type::integer ? std::to_string(as_int(word)) : std::to_string(word);
}

}  // namespace

void AgentLog::add_deed(std::string items) {
  if (happenings_.size() < most_happenings) happenings_.push_back({missing, {}, std::move(items)});
}

void AgentLog::add_verdict(std::size_t row, Verdict verdict, std::string values) {
  if (happenings_.size() >= most_happenings) return;
  // A hook is chosen, and a chosen row loses, only after it has been listed.
  if (verdict == Verdict::lost || verdict == Verdict::chosen) {
    const auto latest = std::find_if(happenings_.rbegin(), happenings_.rend(),
                                     [&](const Happening& happening) { return happening.row == row; });
    if (latest != happenings_.rend() && (verdict == Verdict::lost || latest->verdict == Verdict::hook)) {
      latest->verdict = verdict;
      return;
    }
  }
  happenings_.push_back({row, verdict, std::move(values)});
}

void AgentLog::end_tick(const Agent& agent, std::int64_t tick) {
  if (keeping_ == Keeping::nothing) return;
  const std::string when = std::to_string(tick);
  note_states(agent, when);
  if (takes_detail()) {
    note_detail(agent, when);
    detail_end_ = tick;
  }
  if (first_ < 0) first_ = tick;
  last_ = tick;
}

void AgentLog::note_states(const Agent& agent, const std::string& tick) {
  std::string states;
  agent.for_each_leaf(0, [&](StateIndex leaf) { states += "," + std::to_string(leaf); });
  if (first_ < 0 || states != latest_states_) add_item(timeline_, json_list(tick + states));
  latest_states_ = std::move(states);
}

void AgentLog::note_detail(const Agent& agent, const std::string& tick) {
  const auto add = [&](std::string& list, const std::string& item) {
    add_item(list, item);
    detail_bytes_ += item.size() + 1;
  };
  values_.resize(agent.program->variables.size());
  latest_values_.resize(values_.size());
  for (Slot slot = 0; slot < values_.size(); ++slot) {
    const Word value = agent.variable(slot);
    if (std::exchange(latest_values_[slot], value) == value && first_ >= 0) continue;
    add(values_[slot], tick + "," + value_json(agent.program->variables[slot].type, value));
  }
  std::string why;
  for (const auto& [row, verdict, rest] : happenings_) {
    why +=
        "," + json_list(row == missing ? rest : std::to_string(row) + ",\"" + static_cast<char>(verdict) + '"' + rest);
  }
  if (happenings_.size() == most_happenings) why += R"(,["t"])";
  if (*agent.status == Status::stopped) why += R"(,["x"])";
  happenings_.clear();
  if (first_ < 0 || why != latest_why_) add(why_, json_list(tick + why));
  latest_why_ = std::move(why);
}

void AgentLog::drop_detail() {
  keeping_ = std::max(keeping_, Keeping::states);
  detail_end_ = -1;
  detail_bytes_ = 0;
  for (std::string& values : values_) std::string{}.swap(values);
  std::string{}.swap(why_);
}

void AgentLog::drop() {
  drop_detail();
  close();
  std::string{}.swap(timeline_);
}

std::string AgentLog::json() const {
  std::string values;
  for (const std::string& changes : values_) add_item(values, json_list(changes));
  JsonObject agent;
  agent.add_number("id", id_).add_text("name", name_).add_number("chart", static_cast<std::int64_t>(chart_->number()));
  agent.add_number("first", first_).add_number("last", last_).add_number("detail", detail_end_);
  return agent.add_list("states", timeline_).add_list("values", values).add_list("why", why_).json();
}

}  // namespace stance::detail
