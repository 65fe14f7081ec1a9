// Builds a Diagram from a chart's draft (for `stance graph`) or from a chart in a trace (for the inspector).
#include "studio/graph/diagram_of.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <stdexcept>

#include "compiler/compile.hpp"
#include "import/scxml_draft.hpp"
#include "studio/graph/uses.hpp"
#include "syntax/parser.hpp"

namespace stance::studio {
namespace {

/// Converts one choice of a `to` cell. If the choice names a state, the caller must fill in `node`.
Transition::Target target_of(const detail::syntax::Target& choice) {
  using enum detail::syntax::Target::Kind;
  return {.node = choice.kind == back ? Transition::Target::back : Transition::Target::stay,
          .entry_mode = choice.kind == resume           ? "resume"
                        : choice.kind == resume_shallow ? "resume shallow"
                                                        : "",
          .weight = std::string{choice.weight_text},
          .path = std::string{choice.path}};
}

void set_kind(Transition& transition, const detail::syntax::Destination& destination) {
  using enum detail::syntax::Destination::Kind;
  if (destination.kind == best) transition.kind = Transition::Kind::best;
  if (destination.kind == defer) transition.kind = Transition::Kind::defer;
  if (destination.time) transition.keep_time = destination.time->text;
}

/// Reads the states and rules of a chart's draft into a DiagramBuilder.
class DraftReader {
 public:
  DraftReader(const detail::ChartDraft& chart, const detail::WorldDraft& world, const detail::Library& library,
              const DiagramOptions& options, detail::Compilation& errors)
      : states_(declare_states(chart, &library, errors, options.is_only_used)),
        chart_(states_.expanded != nullptr ? *states_.expanded : chart),
        options_(options),
        shown_as_(fold_parts(chart_, states_, options.opens_parts)),
        use_lines_(use_lines(chart_, states_, library)),
        nodes_(states_.tree.size()),
        errors_(errors),
        builder_(chart.name.text) {
    for (const detail::ConditionDraft& condition : world.conditions) {
      conditions_.emplace(detail::fold(condition.name.text), &condition);
    }
  }

  Diagram run() && {
    add_states();
    // After a `use` has failed, its states are missing, and each row that goes to one would get a false error.
    if (states_.has_unread_use) return std::move(builder_).finish({});
    const std::vector<bool> is_overridden = overridden_rows(chart_, states_);
    std::vector<Transition> transitions;
    for (std::size_t row = 0; row < chart_.rules.size(); ++row) {
      if (states_.of_rule[row] == detail::missing) continue;
      Transition transition = transition_of(chart_.rules[row], row);
      if (!is_overridden[row] && !stays_in_folded_part(transition)) transitions.push_back(std::move(transition));
    }
    return std::move(builder_).finish(transitions);
  }

 private:
  void add_states() {
    const detail::StateTree& tree = states_.tree;
    for (detail::StateIndex state = 1; state < tree.size(); ++state) {
      const detail::StateNode& node = tree[state];
      const Shape shape = node.parallel ? Shape::parallel : node.final ? Shape::final : Shape::state;
      nodes_[state] = shown_as_[state] == state ? builder_.add_node(node.name(), shape, nodes_[node.parent])
                                                : nodes_[shown_as_[state]];
    }
    for (const auto& [state, lines] : use_lines_) {
      if (shown_as_[state] == state) builder_.set_uses(nodes_[state], lines, is_folded(state));
    }
    std::vector<bool> has_initial(tree.size());
    if (chart_.scxml != nullptr && !errors_.exhausted()) add_statechart(*chart_.scxml, has_initial);
    for (detail::StateIndex state = 0; state < tree.size(); ++state) {
      if (tree[state].is_leaf() || tree[state].parallel || has_initial[state] || is_folded(state)) continue;
      builder_.add_start(nodes_[state], nodes_[tree[state].initial]);
    }
  }

  // Whether the state is a folded part, or is inside one.
  bool is_folded(detail::StateIndex state) const {
    const detail::StateNode& node = states_.tree[state];
    if (shown_as_[state] != state) return true;
    return !options_.opens_parts && node.uses_part && (node.is_leaf() || shown_as_[state + 1] == state);
  }

  // The path from the folded part that hides the state. It is empty if the state is drawn.
  std::string inner_path(detail::StateIndex state) const {
    if (shown_as_[state] == state) return {};
    return states_.tree[state].path.substr(states_.tree[shown_as_[state]].path.size() + 1);
  }

  // Whether the row was written in a part that is folded, and does not lead out of it.
  bool stays_in_folded_part(const Transition& transition) const {
    const detail::StateIndex top = states_.tree.parts()[chart_.part_of(chart_.rules[transition.row].layer)].top;
    return is_folded(top) && std::ranges::all_of(transition.targets, [&](const Transition::Target& target) {
             return target.node == Transition::Target::stay ||
                    (target.node == nodes_[top] && !target.inner_path.empty());
           });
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
    Transition transition{.row = row,
                          .state = nodes_[state],
                          .on = rule.on.text,
                          .guard = rule.guard.text,
                          .inner_path = inner_path(state)};
    if (rule.transition != nullptr) {
      transition.targets = targets_of(*rule.transition);
      transition.kind = Transition::Kind::all;
      return transition;
    }
    if (const auto named = conditions_.find(detail::fold(rule.condition.text)); named != conditions_.end()) {
      transition.on = condition_caption(*named->second);
    } else if (transition.guard.empty()) {
      transition.guard = rule.condition.text;
    }
    if (!rule.target.blank()) read_destination(rule, state, transition);
    return transition;
  }

  void read_destination(const detail::RuleDraft& rule, detail::StateIndex state, Transition& transition) {
    const detail::Diagnostics::InUse in_use{errors_, chart_.use_of(rule.layer)};
    const detail::StateTree& tree = states_.tree;
    const auto find = [&](std::string_view path) { return tree.find(path, state, chart_.part_of(rule.layer)); };
    const auto is_state = [&](std::string_view path) { return find(path) != detail::missing; };
    const auto names_a_state = [&](std::string_view name) { return tree.has_name(name); };
    const auto destination = detail::syntax::parse_destination(rule.target.text, is_state, names_a_state);
    set_kind(transition, destination);
    for (const detail::syntax::Target& written : destination.targets) {
      Transition::Target& target = transition.targets.emplace_back(target_of(written));
      if (!written.names_state()) continue;
      if (const detail::StateIndex found = find(written.path); found != detail::missing) {
        target.node = nodes_[found];
        target.inner_path = inner_path(found);
      } else if (options_.is_only_used && !written.path.empty() && !tree.is_ambiguous(written.path)) {
        target.node = Transition::Target::outside;
      } else {
        errors_.error(rule.target, written.path, errors_.full() ? "" : tree.explain_missing_target(written.path));
      }
    }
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
  DiagramOptions options_;
  std::vector<detail::StateIndex> shown_as_;  // See fold_parts.
  std::map<detail::StateIndex, std::vector<std::string>> use_lines_;
  std::vector<std::size_t> nodes_;  // by state; in a chart with no folded part, the two have the same number
  detail::Compilation& errors_;
  DiagramBuilder builder_;
  std::map<std::string, const detail::ConditionDraft*> conditions_;  // The key is the case-folded name.
  std::map<std::string, std::size_t> histories_;                     // The node of each history pseudostate, by name.
};

// WebAssembly has no exceptions, and reads only the traces that it has just written.
[[noreturn]] void refuse_damaged_trace(const std::string& why) {
#ifdef __cpp_exceptions
  throw std::runtime_error{"the trace is damaged: " + why};
#else
  detail::fail(why.c_str());
#endif
}

// `names` holds the name of each state, in lower case.
Transition transition_from_trace(const nlohmann::json& row, std::size_t index, std::size_t states,
                                 const std::set<std::string>& names) {
  Transition transition{index, row.at("state").get<std::size_t>(), row.value("on", ""), row.value("if", "")};
  const auto targets = row.at("targets").get<std::vector<std::size_t>>();
  if (transition.state >= states || std::ranges::any_of(targets, [&](std::size_t state) { return state >= states; })) {
    refuse_damaged_trace("a row names a state that its chart lacks");
  }
  const std::string to = row.value("to", "");
  const auto names_a_state = [&](std::string_view name) { return names.contains(detail::fold(name)); };
  const auto destination = detail::syntax::parse_destination(
      to, [](auto) { return false; }, names_a_state);
  set_kind(transition, destination);
  std::size_t named = 0;
  for (const detail::syntax::Target& written : destination.targets) {
    Transition::Target target = target_of(written);
    if (written.names_state() && named++ < targets.size()) target.node = targets[named - 1];
    transition.targets.push_back(std::move(target));
  }
  if (named == targets.size()) return transition;
  // The `to` text does not match the targets, so the row comes from SCXML or C++. Such a row enters all its targets.
  transition.kind = Transition::Kind::all;
  transition.targets.clear();
  for (const std::size_t state : targets) transition.targets.push_back({state});
  return transition;
}

}  // namespace

Diagram diagram_of(const detail::ChartDraft& chart, const detail::WorldDraft& world, const detail::Library& library,
                   const DiagramOptions& options, detail::Compilation& errors) {
  return DraftReader{chart, world, library, options, errors}.run();
}

Diagram diagram_of(const nlohmann::json& chart) {
  DiagramBuilder builder{chart.value("name", "")};
  const nlohmann::json& states = chart.at("states");
  std::set<std::string> names;
  for (std::size_t state = 1; state < states.size(); ++state) {
    const std::string path = states[state].at("path");
    const std::string kind = states[state].value("kind", "");
    const auto parent = states[state].at("parent").get<std::size_t>();
    if (parent >= state) refuse_damaged_trace("a state comes before its parent");
    const Shape shape = kind == "parallel" ? Shape::parallel : kind == "final" ? Shape::final : Shape::state;
    const std::string name = path.substr(path.rfind('/') + 1);
    builder.add_node(name, shape, parent);
    names.insert(detail::fold(name));
  }
  for (std::size_t state = 1; state < states.size(); ++state) {
    const auto parent = states[state].at("parent").get<std::size_t>();
    if (states[state].value("initial", false) && states[parent].value("kind", "") != "parallel") {
      builder.add_start(parent, state);
    }
  }
  std::vector<Transition> transitions;
  for (const nlohmann::json& row : chart.at("rows"))
    transitions.push_back(transition_from_trace(row, transitions.size(), states.size(), names));
  return std::move(builder).finish(transitions);
}

}  // namespace stance::studio
