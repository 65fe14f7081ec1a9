// In a busy chart, the arrows that return to a hub cross everything else.
#include <algorithm>

#include "graph/diagram.hpp"

namespace stance::cli {
namespace {

constexpr std::size_t busy_edges = 20;
constexpr std::size_t hub_returns = 3;

/// For each node, the edges that close a loop there, in a walk from the starting states.
class ReturnFinder {
 public:
  explicit ReturnFinder(const Diagram& diagram)
      : diagram_(diagram), leaving_(diagram.nodes.size()), visits_(leaving_.size()), returns_(leaving_.size()) {
    for (std::size_t edge = 0; edge < diagram.edges.size(); ++edge) leaving_[diagram.edges[edge].from].push_back(edge);
  }

  std::vector<std::vector<std::size_t>> run() && {
    for (const bool only_starts : {true, false}) {
      for (std::size_t node = 0; node < leaving_.size(); ++node) {
        if (!only_starts || diagram_.nodes[node].shape == Shape::start) walk(node);
      }
    }
    return std::move(returns_);
  }

 private:
  enum class Visit { none, open, closed };

  void walk(std::size_t node) {
    if (visits_[node] != Visit::none) return;
    visits_[node] = Visit::open;
    for (const std::size_t edge : leaving_[node]) {
      const std::size_t to = diagram_.edges[edge].to;
      if (to != node && visits_[to] == Visit::open) returns_[to].push_back(edge);
      walk(to);
    }
    visits_[node] = Visit::closed;
  }

  const Diagram& diagram_;
  std::vector<std::vector<std::size_t>> leaving_;
  std::vector<Visit> visits_;
  std::vector<std::vector<std::size_t>> returns_;
};

}  // namespace

void untangle(Diagram& diagram) {
  if (diagram.edges.size() < busy_edges) return;
  for (const std::vector<std::size_t>& returns : ReturnFinder{diagram}.run()) {
    if (returns.size() < hub_returns) continue;
    for (const std::size_t index : returns) {
      Diagram::Edge& edge = diagram.edges[index];
      if (!diagram.nodes[edge.to].is_state()) continue;
      edge.to = diagram.add("to " + diagram.reference_to(edge.to), Shape::tag, diagram.nodes[edge.from].parent);
    }
  }
}

}  // namespace stance::cli
