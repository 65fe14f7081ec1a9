// Describes a chart as nodes and edges, before it has a layout or a file format.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace stance::studio {

/// The shapes after `final` are pseudostates: nodes that help to draw transitions, but are not states.
/// A `tag` is a small label that ends an edge, such as "back" or "to Idle".
enum class Shape { state, parallel, final, start, choice, best, any, tag, history };

/// The graph of one chart. All of its text is short and has no markup or control characters.
struct Diagram {
  struct Node {
    std::string name{};
    Shape shape = Shape::state;
    std::size_t parent = 0;
    std::vector<std::size_t> children{};
    std::vector<std::string> uses{};       // Lines that say which charts it uses, and with which constants.
    std::vector<std::string> deferrals{};  // The distinct captions of its rows that defer.
    std::string full_name{};               // A state's name before it was shortened.
    bool is_folded = false;                // It stands for a part, whose states are not drawn.

    /// The lines under its name.
    std::vector<std::string> details() const;
    bool is_state() const { return shape <= Shape::final; }
    bool is_choice() const { return shape == Shape::choice || shape == Shape::best; }
    bool is_box() const { return !children.empty(); }
  };

  struct Edge {
    std::size_t from = 0;
    std::size_t to = 0;
    std::vector<std::string> captions{};  // The distinct captions of its rows. A caption may have several lines.
    std::vector<std::size_t> rows{};

    std::vector<std::string> lines() const;
  };

  std::vector<Node> nodes;  // First the chart itself, then its states in chart order, then the pseudostates.
  std::vector<Edge> edges;

  std::size_t size() const { return nodes.size() + edges.size(); }
  bool inherits() const { return !nodes[0].uses.empty(); }
  std::size_t add(std::string name, Shape shape, std::size_t parent);
  /// Returns a state's name, or its path if another node has the same name.
  std::string reference_to(std::size_t state) const;
};

/// Where many edges of a large chart lead back to one state, ends each of them at a nearby tag that names the state.
/// The depth of recursion can reach the number of nodes.
void shorten_back_edges(Diagram& diagram);

/// A row of a chart with its targets. The text is as the author wrote it.
struct Transition {
  struct Target {
    static constexpr std::size_t back = 0;
    static constexpr auto stay = static_cast<std::size_t>(-1);
    static constexpr auto outside = static_cast<std::size_t>(-2);  // A state that only the users of a sheet have.

    std::size_t node = stay;
    std::string entry_mode{};  // "resume", "resume shallow" or empty.
    std::string weight{};
    std::string path{};
    std::string inner_path{};  // If the node is a folded part: the state inside it that the row goes to.

    bool is_node() const { return node != back && node != stay && node != outside; }
  };

  /// What the row does with its targets. Only an SCXML transition enters all of them.
  enum class Kind { by_chance, best, all, defer };

  std::size_t row = 0;
  std::size_t state = 0;
  std::string on{};
  std::string guard{};
  std::vector<Target> targets{};
  Kind kind = Kind::by_chance;
  std::string keep_time{};   // This follows `defer`.
  std::string inner_path{};  // If the state is a folded part: the state inside it that has the row.
};

/// Builds a Diagram. Add all the states before any other node, and each parent before its children.
class DiagramBuilder {
 public:
  explicit DiagramBuilder(std::string_view chart);

  std::size_t add_node(std::string_view name, Shape shape, std::size_t parent);
  void set_uses(std::size_t node, std::vector<std::string> lines, bool is_folded);
  void add_start(std::size_t parent, std::size_t target);
  void add_history_default(std::size_t history, std::size_t target);
  Diagram finish(const std::vector<Transition>& transitions) &&;

 private:
  void add_direct_edges(const Transition& transition);
  void add_deferral(const Transition& transition);
  void add_best(const Transition& transition);
  void add_choice(const std::vector<const Transition*>& choices);
  Diagram::Edge& add_transition_edge(std::size_t from, const Transition& transition, const Transition::Target& target,
                                     std::string caption);
  Diagram::Edge& edge(std::size_t from, std::size_t to);
  std::size_t pseudostate(std::size_t owner, std::string_view name, Shape shape, std::size_t parent);
  std::size_t source_of(const Transition& transition);
  bool is_ancestor(std::size_t box, std::size_t node) const;

  Diagram diagram_;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> edge_between_;
  std::map<std::pair<std::size_t, std::string>, std::size_t> pseudostates_;  // The key is the owner and the name.
};

}  // namespace stance::studio
