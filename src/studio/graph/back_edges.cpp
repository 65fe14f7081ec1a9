// Makes large charts easier to read by shortening back edges.
// When many edges lead back to one state, they cross all the other edges.
#include <algorithm>

#include "studio/graph/diagram.hpp"

namespace stance::studio {
namespace {

constexpr std::size_t min_edges_in_chart = 20;
constexpr std::size_t min_back_edges_to_state = 3;

/// Finds the back edges that end at each node, by a depth-first search from the start nodes.
class BackEdgeFinder {
 public:
  explicit BackEdgeFinder(const Diagram& diagram)
      : diagram_(diagram),
        out_edges_(diagram.nodes.size()),
        visits_(out_edges_.size()),
        back_edges_(out_edges_.size()) {
    for (std::size_t edge = 0; edge < diagram.edges.size(); ++edge)
      out_edges_[diagram.edges[edge].from].push_back(edge);
  }

  std::vector<std::vector<std::size_t>> run() && {
    for (const bool only_starts : {true, false}) {
      for (std::size_t node = 0; node < out_edges_.size(); ++node) {
        if (!only_starts || diagram_.nodes[node].shape == Shape::start) visit(node);
      }
    }
    return std::move(back_edges_);
  }

 private:
  enum class Visit { none, open, closed };

  void visit(std::size_t node) {
    if (visits_[node] != Visit::none) return;
    visits_[node] = Visit::open;
    for (const std::size_t edge : out_edges_[node]) {
      const std::size_t to = diagram_.edges[edge].to;
      if (to != node && visits_[to] == Visit::open) back_edges_[to].push_back(edge);
      visit(to);
    }
    visits_[node] = Visit::closed;
  }

  const Diagram& diagram_;
  std::vector<std::vector<std::size_t>> out_edges_;
  std::vector<Visit> visits_;
  std::vector<std::vector<std::size_t>> back_edges_;
};

}  // namespace

void shorten_back_edges(Diagram& diagram) {
  if (diagram.edges.size() < min_edges_in_chart) return;
  for (const std::vector<std::size_t>& back_edges : BackEdgeFinder{diagram}.run()) {
    if (back_edges.size() < min_back_edges_to_state) continue;
    for (const std::size_t index : back_edges) {
      Diagram::Edge& edge = diagram.edges[index];
      if (!diagram.nodes[edge.to].is_state()) continue;
      edge.to = diagram.add("to " + diagram.reference_to(edge.to), Shape::tag, diagram.nodes[edge.from].parent);
    }
  }
}

}  // namespace stance::studio
