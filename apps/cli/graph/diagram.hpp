// A chart as boxes and arrows, before any layout or file format.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace stance::cli {

/// Those after `final` are marks: they help to draw rows, and are not states.
enum class Shape { state, parallel, final, start, choice, any, tag, history };

/// All text in it is plain, short and free of control characters.
struct Diagram {
  struct Node {
    std::string name{};
    Shape shape = Shape::state;
    std::size_t parent = 0;
    std::vector<std::size_t> children{};

    bool is_state() const { return shape <= Shape::final; }
    bool is_box() const { return !children.empty(); }
  };

  struct Edge {
    std::size_t from = 0;
    std::size_t to = 0;
    std::vector<std::string> captions{};  // what its rows say, each once; one may have several lines
    std::vector<std::size_t> rows{};

    std::vector<std::string> lines() const;
  };

  std::vector<Node> nodes;  // the chart itself, its states in chart order, then marks
  std::vector<Edge> edges;

  std::size_t size() const { return nodes.size() + edges.size(); }
  std::size_t add(std::string name, Shape shape, std::size_t parent);
  /// A state's name, or its path if another has that name too.
  std::string reference_to(std::size_t state) const;
};

/// Ends the arrows that return to a much-used state at tags that name it. It recurses once for each node.
void untangle(Diagram& diagram);

/// A row that leads somewhere. The text is as its author wrote it.
struct Move {
  struct Target {
    static constexpr std::size_t back = 0;
    static constexpr auto stay = static_cast<std::size_t>(-1);

    std::size_t node = stay;
    std::string manner{};  // such as "resume"
    std::string weight{};
  };

  std::size_t row = 0;
  std::size_t state = 0;
  std::string on{};
  std::string guard{};
  std::vector<Target> targets{};
  bool picks_one = true;  // and not all of them, as a statechart does
};

/// Makes a Diagram. All states come first, parents before children.
class Sketch {
 public:
  explicit Sketch(std::string_view chart);

  std::size_t add_node(std::string_view name, Shape shape, std::size_t parent);
  void add_start(std::size_t parent, std::size_t target);
  void add_fallback(std::size_t history, std::size_t target);
  Diagram finish(const std::vector<Move>& moves) &&;

 private:
  void add_picks(const std::vector<const Move*>& picks);
  Diagram::Edge& add_arrow(std::size_t from, const Move& move, const Move::Target& target, std::string caption);
  Diagram::Edge& edge(std::size_t from, std::size_t to);
  std::size_t mark(std::size_t owner, std::string_view name, Shape shape, std::size_t parent);
  std::size_t source_of(const Move& move);
  bool encloses(std::size_t box, std::size_t node) const;

  Diagram diagram_;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> edge_between_;
  std::map<std::pair<std::size_t, std::string>, std::size_t> marks_;  // by owner and name
};

}  // namespace stance::cli
