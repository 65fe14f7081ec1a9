#include "graph/diagram.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "graph/captions.hpp"

namespace stance::cli {
namespace {

constexpr std::size_t name_columns = 80;

void annotate(Diagram::Edge& edge, std::size_t row, std::string caption) {
  if (edge.rows.empty() || edge.rows.back() != row) edge.rows.push_back(row);
  // Looking only at the first keeps an edge of thousands of rows quick. The rest are just counted.
  const auto end = edge.captions.begin() + std::min<std::ptrdiff_t>(std::ssize(edge.captions), 100);
  if (!caption.empty() && std::find(edge.captions.begin(), end, caption) == end) {
    edge.captions.push_back(std::move(caption));
  }
}

}  // namespace

std::size_t Diagram::add(std::string name, Shape shape, std::size_t parent) {
  nodes.at(parent).children.push_back(nodes.size());
  nodes.push_back({std::move(name), shape, parent});
  return nodes.size() - 1;
}

std::string Diagram::reference_to(std::size_t state) const {
  const Node& node = nodes[state];
  const bool is_clear = node.parent == 0 || std::ranges::count(nodes, node.name, &Node::name) == 1;
  return is_clear ? node.name : reference_to(node.parent) + "/" + node.name;
}

Sketch::Sketch(std::string_view chart) { diagram_.nodes.push_back({abridged(chart, name_columns)}); }

std::size_t Sketch::add_node(std::string_view name, Shape shape, std::size_t parent) {
  return diagram_.add(abridged(name, name_columns), shape, parent);
}

void Sketch::add_start(std::size_t parent, std::size_t target) { edge(mark(parent, "", Shape::start, parent), target); }

void Sketch::add_fallback(std::size_t history, std::size_t target) { edge(history, target).captions = {"at first"}; }

Diagram Sketch::finish(const std::vector<Move>& moves) && {
  // Weighted rows of a state that wait for the same kind of thing share a diamond.
  std::map<std::pair<std::size_t, std::string>, std::vector<const Move*>> picks;
  for (const Move& move : moves) {
    if (move.picks_one && move.targets.size() > 1) {
      const std::string on = detail::fold(move.on);
      picks[{move.state, on.starts_with("after ") ? "after" : on}].push_back(&move);
      continue;
    }
    for (const Move::Target& target : move.targets) {
      if (target.node == Move::Target::stay) continue;
      const std::string caption = caption_of(move.on, move.guard);
      add_arrow(move.state, move, target, caption.empty() ? "at once" : caption);
    }
  }
  for (const auto& [key, group] : picks) add_picks(group);
  return std::move(diagram_);
}

void Sketch::add_picks(const std::vector<const Move*>& picks) {
  const Move& first = *picks.front();
  const std::size_t source = source_of(first);
  const std::size_t choice = add_node("", Shape::choice, diagram_.nodes[source].parent);
  const std::string_view shared = shared_guard(picks);
  const bool one_trigger = std::ranges::all_of(picks, [&](const Move* move) { return move->on == first.on; });
  for (const Move* move : picks) {
    annotate(edge(source, choice), move->row, caption_of(move->on, shared));
    const std::string_view own = guard_after(shared, move->guard);
    const std::string when = caption_of(own.empty() && !one_trigger ? move->on : "", own);
    const std::vector<std::string> odds = odds_of(*move);
    for (std::size_t index = 0; index < odds.size(); ++index) {
      const std::string caption = odds[index] + (when.empty() ? "" : " ") + when;
      join_opposites(add_arrow(choice, *move, move->targets[index], caption).captions);
    }
  }
}

Diagram::Edge& Sketch::add_arrow(std::size_t from, const Move& move, const Move::Target& target, std::string caption) {
  std::size_t to = target.node;
  const bool is_tag = to == Move::Target::back || to == Move::Target::stay;
  if (from == move.state && (from == 0 || (!is_tag && (encloses(from, to) || from == to)))) {
    if (diagram_.nodes[from].is_box()) from = mark(from, "any state", Shape::any, from);
  }
  const std::size_t beside = diagram_.nodes[from].parent;
  if (is_tag) {
    to = mark(from, to == Move::Target::back ? "back" : "stay", Shape::tag, beside);
  } else if (encloses(to, from)) {
    // No arrow can end on a box from inside it.
    const std::string manner = target.manner.empty() ? "restart" : target.manner;
    to = mark(from, manner + " " + diagram_.nodes[to].name, Shape::tag, beside);
  } else if (!target.manner.empty()) {
    caption += " (" + target.manner + ")";
  }
  Diagram::Edge& arrow = edge(from, to);
  annotate(arrow, move.row, std::move(caption));
  return arrow;
}

Diagram::Edge& Sketch::edge(std::size_t from, std::size_t to) {
  const auto [known, is_new] = edge_between_.try_emplace({from, to}, diagram_.edges.size());
  if (is_new) diagram_.edges.push_back({from, to});
  return diagram_.edges[known->second];
}

std::size_t Sketch::mark(std::size_t owner, std::string_view name, Shape shape, std::size_t parent) {
  const auto [known, is_new] = marks_.try_emplace({owner, std::string{name}}, diagram_.nodes.size());
  if (is_new) add_node(name, shape, parent);
  return known->second;
}

std::size_t Sketch::source_of(const Move& move) {
  const bool stays_inside =
      diagram_.nodes[move.state].is_box() && std::ranges::any_of(move.targets, [&](const Move::Target& target) {
        return target.node != Move::Target::stay && encloses(move.state, target.node);
      });
  return move.state == 0 || stays_inside ? mark(move.state, "any state", Shape::any, move.state) : move.state;
}

bool Sketch::encloses(std::size_t box, std::size_t node) const {
  while (node != 0) {
    node = diagram_.nodes.at(node).parent;
    if (node == box) return true;
  }
  return false;
}

}  // namespace stance::cli
