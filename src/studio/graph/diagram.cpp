// Turns a chart's states and transitions into the nodes and edges of a Diagram.
#include "studio/graph/diagram.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"
#include "studio/graph/captions.hpp"

namespace stance::studio {
namespace {

constexpr std::size_t name_columns = 80;

void add_caption(std::vector<std::string>& captions, std::string caption) {
  // Only the first 100 captions are searched for a duplicate, so that an edge with thousands of rows stays fast.
  // Later captions are never shown, only counted.
  const auto end = captions.begin() + std::min<std::ptrdiff_t>(std::ssize(captions), 100);
  if (!caption.empty() && std::find(captions.begin(), end, caption) == end) captions.push_back(std::move(caption));
}

void add_row_to_edge(Diagram::Edge& edge, std::size_t row, std::string caption) {
  if (edge.rows.empty() || edge.rows.back() != row) edge.rows.push_back(row);
  add_caption(edge.captions, std::move(caption));
}

}  // namespace

std::size_t Diagram::add(std::string name, Shape shape, std::size_t parent) {
  nodes.at(parent).children.push_back(nodes.size());
  nodes.push_back({std::move(name), shape, parent});
  return nodes.size() - 1;
}

std::string Diagram::reference_to(std::size_t state) const {
  const Node& node = nodes[state];
  const bool is_unambiguous = node.parent == 0 || std::ranges::count(nodes, node.name, &Node::name) == 1;
  return is_unambiguous ? node.name : reference_to(node.parent) + "/" + node.name;
}

DiagramBuilder::DiagramBuilder(std::string_view chart) { diagram_.nodes.push_back({elided(chart, name_columns)}); }

std::size_t DiagramBuilder::add_node(std::string_view name, Shape shape, std::size_t parent) {
  const std::size_t node = diagram_.add(elided(name, name_columns), shape, parent);
  diagram_.nodes[node].full_name = name;
  return node;
}

void DiagramBuilder::set_uses(std::size_t node, std::vector<std::string> lines, bool is_folded) {
  diagram_.nodes[node].uses = std::move(lines);
  diagram_.nodes[node].is_folded = is_folded;
}

void DiagramBuilder::add_start(std::size_t parent, std::size_t target) {
  edge(pseudostate(parent, "", Shape::start, parent), target);
}

void DiagramBuilder::add_history_default(std::size_t history, std::size_t target) {
  edge(history, target).captions = {"at first"};
}

Diagram DiagramBuilder::finish(const std::vector<Transition>& transitions) && {
  // The weighted rows of a state share one choice node if they have the same kind of trigger.
  std::map<std::tuple<std::size_t, std::string, std::string>, std::vector<const Transition*>> choices;
  for (const Transition& transition : transitions) {
    if (transition.kind == Transition::Kind::defer) {
      add_deferral(transition);
    } else if (transition.kind == Transition::Kind::best) {
      add_best(transition);
    } else if (transition.kind == Transition::Kind::by_chance && transition.targets.size() > 1) {
      const std::string on = detail::fold(transition.on);
      choices[{transition.state, transition.inner_path, on.starts_with("after ") ? "after" : on}].push_back(
          &transition);
    } else {
      add_direct_edges(transition);
    }
  }
  for (const auto& [key, group] : choices) add_choice(group);
  return std::move(diagram_);
}

void DiagramBuilder::add_direct_edges(const Transition& transition) {
  for (const Transition::Target& target : transition.targets) {
    if (target.node == Transition::Target::stay) continue;
    const std::string caption = caption_of(transition.on, transition.guard);
    add_transition_edge(transition.state, transition, target,
                        with_inner_state(caption.empty() ? "at once" : caption, "from", transition.inner_path));
  }
}

void DiagramBuilder::add_deferral(const Transition& transition) {
  const std::size_t node = source_of(transition);
  add_caption(diagram_.nodes[node].deferrals, deferral_caption(transition));
}

// Each row has a node of its own, because its weights are compared only with each other.
void DiagramBuilder::add_best(const Transition& transition) {
  const std::size_t source = source_of(transition);
  const std::size_t best = add_node("best", Shape::best, diagram_.nodes[source].parent);
  add_row_to_edge(edge(source, best), transition.row,
                  with_inner_state(caption_of(transition.on, transition.guard), "from", transition.inner_path));
  for (const Transition::Target& target : transition.targets)
    add_transition_edge(best, transition, target, weight_caption(target));
}

void DiagramBuilder::add_choice(const std::vector<const Transition*>& choices) {
  const Transition& first = *choices.front();
  const std::size_t source = source_of(first);
  const std::size_t choice = add_node("", Shape::choice, diagram_.nodes[source].parent);
  const std::string_view shared = common_guard_prefix(choices);
  const bool one_trigger =
      std::ranges::all_of(choices, [&](const Transition* transition) { return transition->on == first.on; });
  for (const Transition* transition : choices) {
    add_row_to_edge(edge(source, choice), transition->row,
                    with_inner_state(caption_of(transition->on, shared), "from", transition->inner_path));
    const std::string_view own = guard_after_prefix(shared, transition->guard);
    const std::string when = caption_of(own.empty() && !one_trigger ? transition->on : "", own);
    const std::vector<std::string> probabilities = probability_captions(*transition);
    for (std::size_t index = 0; index < probabilities.size(); ++index) {
      const std::string caption = probabilities[index] + (when.empty() ? "" : " ") + when;
      merge_complementary_captions(
          add_transition_edge(choice, *transition, transition->targets[index], caption).captions);
    }
  }
}

Diagram::Edge& DiagramBuilder::add_transition_edge(std::size_t from, const Transition& transition,
                                                   const Transition::Target& target, std::string caption) {
  std::size_t to = target.node;
  const bool is_tag = !target.is_node();
  if (from == transition.state && (from == 0 || (!is_tag && (is_ancestor(from, to) || from == to)))) {
    if (from == 0 || diagram_.nodes[from].is_box()) from = pseudostate(from, "any state", Shape::any, from);
  }
  const std::size_t parent = diagram_.nodes[from].parent;
  if (to == Transition::Target::outside) {
    to = pseudostate(from, (target.entry_mode.empty() ? "to" : target.entry_mode) + " " + target.path, Shape::tag,
                     parent);
  } else if (is_tag) {
    to = pseudostate(from, to == Transition::Target::back ? "back" : "stay", Shape::tag, parent);
  } else if (is_ancestor(to, from)) {
    // Graphviz cannot draw an edge from inside a box to that box, so the edge ends at a tag.
    const std::string entry_mode = target.entry_mode.empty() ? "restart" : target.entry_mode;
    to = pseudostate(from, entry_mode + " " + diagram_.nodes[to].name, Shape::tag, parent);
  } else if (!target.entry_mode.empty()) {
    caption += " (" + target.entry_mode + ")";
  }
  Diagram::Edge& arrow = edge(from, to);
  add_row_to_edge(arrow, transition.row, with_inner_state(std::move(caption), "to", target.inner_path));
  return arrow;
}

Diagram::Edge& DiagramBuilder::edge(std::size_t from, std::size_t to) {
  const auto [known, is_new] = edge_between_.try_emplace({from, to}, diagram_.edges.size());
  if (is_new) diagram_.edges.push_back({from, to});
  return diagram_.edges[known->second];
}

std::size_t DiagramBuilder::pseudostate(std::size_t owner, std::string_view name, Shape shape, std::size_t parent) {
  const auto [known, is_new] = pseudostates_.try_emplace({owner, std::string{name}}, diagram_.nodes.size());
  if (is_new) add_node(name, shape, parent);
  return known->second;
}

std::size_t DiagramBuilder::source_of(const Transition& transition) {
  const bool stays_inside = diagram_.nodes[transition.state].is_box() &&
                            std::ranges::any_of(transition.targets, [&](const Transition::Target& target) {
                              return target.is_node() && is_ancestor(transition.state, target.node);
                            });
  return transition.state == 0 || stays_inside
             ? pseudostate(transition.state, "any state", Shape::any, transition.state)
             : transition.state;
}

bool DiagramBuilder::is_ancestor(std::size_t box, std::size_t node) const {
  while (node != 0) {
    node = diagram_.nodes.at(node).parent;
    if (node == box) return true;
  }
  return false;
}

}  // namespace stance::studio
