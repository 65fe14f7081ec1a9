// A sheet leaves only what stands in the target's way. SCXML leaves everything inside the innermost state that is not
// parallel and holds both the source and the target. This file finds out where the two agree.
#include "convert/scxml_states.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "syntax/names.hpp"

namespace stance::cli {

ScxmlStates::ScxmlStates(const detail::ChartDraft& chart, detail::Diagnostics& found) : found_(found) {
  for (const detail::RuleDraft& rule : chart.rules) {
    if (rule.transition == nullptr) {
      add_state(rule);
      continue;
    }
    states_.back().rules.push_back(&rule);
    states_.back().has_actions |= rule.transition->occasion != detail::TransitionDraft::Occasion::transition;
  }
  for (const detail::HistoryDraft& history : chart.scxml->histories) {
    histories_.emplace(history.name, &history);
    states_[indices_.at(history.state)].has_history = true;
  }
  // Inner states come first, because an outer state may start in a descendant.
  std::for_each(chart.scxml->initials.rbegin(), chart.scxml->initials.rend(),
                [&](const detail::InitialDraft& initial) { set_initial(initial); });
}

void ScxmlStates::add_state(const detail::RuleDraft& rule) {
  const std::size_t index = states_.size();
  State state{
      .id = {}, .path = rule.state, .is_parallel = rule.kind.text == "parallel", .is_final = rule.kind.text == "final"};
  if (index > 0) {
    const std::vector<std::string_view> ids = detail::split(rule.state.text, '/');
    state.id = ids.back();
    state.parent = ids.size() == 1 ? 0 : indices_.at(std::string{ids[ids.size() - 2]});
    const detail::Cell id{state.id, rule.state.place};
    detail::check_state_name(id.text, id, found_);
    State& parent = states_[state.parent];
    if (parent.children.empty()) parent.initial = index;
    parent.children.push_back(index);
    if (state.is_final && parent.is_parallel)
      found_.error(id, "a sheet cannot have a final state directly inside a parallel state; put a <state> around it");
  }
  indices_.emplace(state.id, index);
  states_.push_back(std::move(state));
}

void ScxmlStates::set_initial(const detail::InitialDraft& initial) {
  const std::size_t state = indices_.at(initial.state);
  const std::vector<detail::Cell>& targets = initial.transition.targets;
  if (const auto first = indices_.find(targets[0].text); first != indices_.end())
    states_[state].initial = child_towards(state, first->second);
  if (!initial.transition.content.empty()) {
    found_.error(targets[0].place, "in a sheet, an initial transition has no actions; move them to an <onentry>");
  } else if (!starts_in(state, targets)) {
    found_.error(targets[0].place,
                 "in a sheet, a state starts in one of its own children; name a child here, and give that child an "
                 "'initial' of its own");
  }
}

// A state contains itself.
bool ScxmlStates::contains(std::size_t ancestor, std::size_t state) const {
  while (state > ancestor) state = states_[state].parent;
  return state == ancestor;
}

std::size_t ScxmlStates::child_towards(std::size_t ancestor, std::size_t state) const {
  while (states_[state].parent != ancestor) state = states_[state].parent;
  return state;
}

// Whether entering `ancestor` with no further target enters all these states. A history is never entered in this way.
bool ScxmlStates::starts_in(std::size_t ancestor, const std::vector<detail::Cell>& targets) const {
  return std::ranges::all_of(targets, [&](const detail::Cell& target) {
    const auto found = indices_.find(target.text);
    if (found == indices_.end()) return false;
    std::size_t state = found->second;
    for (; state > ancestor; state = states_[state].parent) {
      const State& parent = states_[states_[state].parent];
      if (!parent.is_parallel && parent.initial != state) return false;
    }
    return state == ancestor;
  });
}

// Whether only the trace shows that the states from `outermost` down to the target's parent are left and entered again.
bool ScxmlStates::restart_is_harmless(std::size_t outermost, std::size_t target) const {
  for (std::size_t state = target; state != outermost;) {
    state = states_[state].parent;
    if (states_[state].is_parallel || states_[state].has_actions || states_[state].has_history) return false;
  }
  return true;
}

std::string ScxmlStates::target_cell(std::size_t source, const detail::RuleDraft& rule) const {
  const detail::TransitionDraft& transition = *rule.transition;
  if (transition.targets.empty()) return "stay";
  const auto refuse = [&](const std::string& reason) {
    found_.error(rule.target.place, reason);
    return std::string{};
  };
  const auto state_of = [&](const detail::Cell& name) {
    const auto history = histories_.find(name.text);
    return indices_.at(history != histories_.end() ? history->second->state : name.text);
  };
  const std::size_t target = state_of(transition.targets[0]);
  const auto can_be_domain = [&](std::size_t state) {
    return !states_[state].is_parallel && std::ranges::all_of(transition.targets, [&](const detail::Cell& name) {
      return state != state_of(name) && contains(state, state_of(name));
    });
  };
  std::size_t domain = transition.is_internal ? source : states_[source].parent;
  while (domain != 0 && !can_be_domain(domain)) domain = states_[domain].parent;
  const std::size_t outermost = child_towards(domain, target);  // the outermost state that SCXML enters

  std::string cell = states_[target].id;
  std::size_t written = target;
  const bool may_be_active = domain == source || contains(outermost, source);
  if ((may_be_active || transition.targets.size() > 1) && starts_in(outermost, transition.targets)) {
    cell = states_[written = outermost].id;
  } else if (transition.targets.size() > 1) {
    return refuse("a row of a sheet has one target; make these states the initial ones, and go to their <parallel>");
  } else if (const auto found = histories_.find(transition.targets[0].text); found != histories_.end()) {
    const detail::HistoryDraft& history = *found->second;
    if (contains(target, source) && (target != source || transition.is_internal))
      return refuse("a sheet's 'resume' would leave " + detail::quoted(cell) + " first, and this transition may not");
    if (!history.fallback.content.empty() || !starts_in(target, history.fallback.targets)) {
      return refuse("a sheet's 'resume' first enters the initial states of " + detail::quoted(cell) +
                    ", but the history " + detail::quoted(history.name) + " has another default");
    }
    cell.insert(0, history.is_deep ? "resume " : "resume shallow ");
  }
  if (!may_be_active) return cell;

  const bool ends_chart = states_[written].is_final && states_[written].parent == 0;
  if (transition.events.empty() && !contains(written, source) && !ends_chart && written == outermost) {
    return refuse("this transition restarts " + detail::quoted(states_[written].id) +
                  " if that is active, but a sheet's row with no event does not");
  }
  if (written == outermost) return cell;
  const std::string restart = "SCXML leaves " + detail::quoted(states_[outermost].id) + " here and enters it again" +
                              (domain == source ? " if it is active" : "") + ", but a sheet stays in it";
  if (transition.events.empty() || !restart_is_harmless(outermost, written)) return refuse(restart);
  found_.warning({{}, rule.target.place}, restart + "; it has no actions, so only the trace differs");
  return cell;
}

}  // namespace stance::cli
