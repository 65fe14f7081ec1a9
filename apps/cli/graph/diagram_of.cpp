// Builds a Diagram from a chart's draft (for `stance graph`) or from a chart in a trace (for the inspector).
#include "graph/diagram_of.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "compiler/compile.hpp"
#include "import/scxml_draft.hpp"
#include "syntax/parser.hpp"

namespace stance::cli {
namespace {

/// Converts one choice of a `to` cell. If the choice names a state, the caller must fill in `node`.
Transition::Target target_of(const detail::syntax::Target& choice) {
  using enum detail::syntax::Target::Kind;
  return {.node = choice.kind == back ? Transition::Target::back : Transition::Target::stay,
          .entry_mode = choice.kind == resume           ? "resume"
                        : choice.kind == resume_shallow ? "resume shallow"
                                                        : "",
          .weight = std::string{choice.weight_text}};
}

/// Reads the states and rules of a chart's draft into a DiagramBuilder.
class DraftReader {
 public:
  DraftReader(const detail::ChartDraft& chart, const detail::WorldDraft& world, detail::Compilation& errors)
      : states_(declare_states(chart, nullptr, errors)),
        chart_(states_.expanded != nullptr ? *states_.expanded : chart),
        errors_(errors),
        builder_(chart.name.text) {
    for (const detail::ConditionDraft& condition : world.conditions) {
      conditions_.emplace(detail::fold(condition.name.text), &condition);
    }
  }

  Diagram run() && {
    add_states();
    std::vector<Transition> transitions;
    for (std::size_t row = 0; row < chart_.rules.size(); ++row) {
      if (states_.of_rule[row] != detail::missing) transitions.push_back(transition_of(chart_.rules[row], row));
    }
    return std::move(builder_).finish(transitions);
  }

 private:
  void add_states() {
    const detail::StateTree& tree = states_.tree;
    for (detail::StateIndex state = 1; state < tree.size(); ++state) {
      const detail::StateNode& node = tree[state];
      const Shape shape = node.parallel ? Shape::parallel : node.final ? Shape::final : Shape::state;
      builder_.add_node(node.name(), shape, node.parent);
    }
    std::vector<bool> has_initial(tree.size());
    if (chart_.scxml != nullptr && !errors_.exhausted()) add_statechart(*chart_.scxml, has_initial);
    for (detail::StateIndex state = 0; state < tree.size(); ++state) {
      if (tree[state].is_leaf() || tree[state].parallel || has_initial[state]) continue;
      builder_.add_start(state, tree[state].initial);
    }
  }

  void add_statechart(const detail::ScxmlDraft& statechart, std::vector<bool>& has_initial) {
    for (const detail::HistoryDraft& history : statechart.histories) {
      const detail::StateIndex state = states_.tree.find(history.state, 0);
      if (state == detail::missing) continue;
      histories_[history.name] = builder_.add_node(history.is_deep ? "H*" : "H", Shape::history, state);
    }
    for (const detail::HistoryDraft& history : statechart.histories) {
      for (const Transition::Target& target : targets_of(history.fallback)) {
        builder_.add_history_default(histories_.at(history.name), target.node);
      }
    }
    for (const detail::InitialDraft& opening : statechart.initials) {
      const detail::StateIndex state = opening.state.empty() ? 0 : states_.tree.find(opening.state, 0);
      has_initial.at(state) = true;
      for (const Transition::Target& target : targets_of(opening.transition)) builder_.add_start(state, target.node);
    }
  }

  Transition transition_of(const detail::RuleDraft& rule, std::size_t row) {
    const detail::StateIndex state = states_.of_rule[row];
    Transition transition{.row = row, .state = state, .on = rule.on.text, .guard = rule.guard.text};
    if (rule.transition != nullptr) {
      transition.targets = targets_of(*rule.transition);
      transition.is_choice = false;
      return transition;
    }
    if (const auto named = conditions_.find(detail::fold(rule.condition.text)); named != conditions_.end()) {
      transition.on = condition_caption(*named->second);
    } else if (transition.guard.empty()) {
      transition.guard = rule.condition.text;
    }
    if (rule.target.blank()) return transition;
    const auto find = [&](std::string_view path) { return states_.tree.find(path, state); };
    const auto is_state = [&](std::string_view path) { return find(path) != detail::missing; };
    for (const detail::syntax::Target& written : detail::syntax::parse_targets(rule.target.text, is_state)) {
      Transition::Target target = target_of(written);
      if (written.names_state() && (target.node = find(written.path)) == detail::missing) {
        errors_.error(rule.target, written.path,
                      errors_.full() ? "" : states_.tree.explain_missing_target(written.path));
      } else {
        transition.targets.push_back(std::move(target));
      }
    }
    return transition;
  }

  // Returns the name of a condition. If the name is only a number, the condition's events are added to explain it.
  static std::string condition_caption(const detail::ConditionDraft& condition) {
    if (!detail::is_digits(condition.name.text)) return condition.name.text;
    std::string events;
    for (const detail::Cell& slot : condition.slots) {
      if (slot.text != "-1") events += (events.empty() ? "" : "+") + slot.text;
    }
    return condition.name.text + " (" + (events.empty() ? "any" : events) + ")";
  }

  std::vector<Transition::Target> targets_of(const detail::TransitionDraft& route) {
    std::vector<Transition::Target> targets;
    for (const detail::Cell& name : route.targets) {
      if (const auto history = histories_.find(name.text); history != histories_.end()) {
        targets.push_back({history->second});
      } else if (const detail::StateIndex state = states_.tree.find(name.text, 0); state != detail::missing) {
        targets.push_back({state});
      } else {
        errors_.error(name, "unknown state " + detail::quoted(name.text));
      }
    }
    return targets;
  }

  detail::DeclaredStates states_;
  const detail::ChartDraft& chart_;
  detail::Compilation& errors_;
  DiagramBuilder builder_;
  std::map<std::string, const detail::ConditionDraft*> conditions_;  // The key is the case-folded name.
  std::map<std::string, std::size_t> histories_;                     // The node of each history pseudostate, by name.
};

Transition transition_from_trace(const nlohmann::json& row, std::size_t index, std::size_t states) {
  Transition transition{index, row.at("state").get<std::size_t>(), row.value("on", ""), row.value("if", "")};
  const auto targets = row.at("targets").get<std::vector<std::size_t>>();
  if (transition.state >= states || std::ranges::any_of(targets, [&](std::size_t state) { return state >= states; })) {
    throw std::runtime_error{"the trace is damaged: a row names a state that its chart lacks"};
  }
  const std::string to = row.value("to", "");
  std::size_t named = 0;
  for (const detail::syntax::Target& written : detail::syntax::parse_targets(to, [](auto) { return false; })) {
    Transition::Target target = target_of(written);
    if (written.names_state() && named++ < targets.size()) target.node = targets[named - 1];
    transition.targets.push_back(std::move(target));
  }
  if (named == targets.size()) return transition;
  // The `to` text does not match the targets, so the row comes from SCXML or C++. Such a row enters all its targets.
  transition.is_choice = false;
  transition.targets.clear();
  for (const std::size_t state : targets) transition.targets.push_back({state});
  return transition;
}

}  // namespace

Diagram diagram_of(const detail::ChartDraft& chart, const detail::WorldDraft& world, detail::Compilation& errors) {
  return DraftReader{chart, world, errors}.run();
}

Diagram diagram_of(const nlohmann::json& chart) {
  DiagramBuilder builder{chart.value("name", "")};
  const nlohmann::json& states = chart.at("states");
  for (std::size_t state = 1; state < states.size(); ++state) {
    const std::string path = states[state].at("path");
    const std::string kind = states[state].value("kind", "");
    const auto parent = states[state].at("parent").get<std::size_t>();
    if (parent >= state) throw std::runtime_error{"the trace is damaged: a state comes before its parent"};
    const Shape shape = kind == "parallel" ? Shape::parallel : kind == "final" ? Shape::final : Shape::state;
    builder.add_node(path.substr(path.rfind('/') + 1), shape, parent);
  }
  for (std::size_t state = 1; state < states.size(); ++state) {
    const auto parent = states[state].at("parent").get<std::size_t>();
    if (states[state].value("initial", false) && states[parent].value("kind", "") != "parallel") {
      builder.add_start(parent, state);
    }
  }
  std::vector<Transition> transitions;
  for (const nlohmann::json& row : chart.at("rows"))
    transitions.push_back(transition_from_trace(row, transitions.size(), states.size()));
  return std::move(builder).finish(transitions);
}

}  // namespace stance::cli
