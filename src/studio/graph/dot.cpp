// Writes diagrams in DOT, the language of Graphviz.
#include <fmt/format.h>

#include "studio/graph/formats.hpp"

namespace stance::studio {
namespace {

constexpr std::string_view dot_defaults = R"(digraph stance {
  graph [compound=true, newrank=true, fontname="Helvetica", fontsize=13, fontcolor="#1f2937", pad=0.2];
  graph [nodesep=0.3, ranksep=0.3, mclimit=4];
  node [shape=box, style="rounded,filled", fontname="Helvetica", fontsize=14, height=0.45, width=0.9, margin="0.16,0.06"];
  node [color="#3b5b92", fillcolor="#e8effb", fontcolor="#111827", penwidth=1.3];
  edge [fontname="Helvetica", fontsize=10, color="#64748b", fontcolor="#334155", arrowsize=0.7];
)";

// Escapes a label. Graphviz interprets HTML entities and backslashes in every label.
std::string dot_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') escaped += '\\';
    escaped += letter;
    if (letter == '&') escaped += "amp;";
  }
  return escaped;
}

// Escapes text for one of Graphviz's HTML-like labels, where a backslash is special too.
std::string dot_markup_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '\\') escaped += '\\';
    const bool is_markup = std::string_view{"&<>\"]"}.find(letter) != std::string_view::npos;
    escaped += is_markup ? fmt::format("&#{};", int{letter}) : std::string{letter};
  }
  return escaped;
}

// Only an HTML-like label can show the details in smaller letters than the title.
std::string dot_label(const Diagram::Node& node) {
  const std::string title = node.name + (node.shape == Shape::parallel && node.is_box() ? " (parallel)" : "");
  const std::vector<std::string> details = node.details();
  if (details.empty()) return '"' + dot_text(title) + '"';
  const std::string_view cell = node.is_box() ? R"(<tr><td align="left">)" : "<tr><td>";
  std::string rows = fmt::format("{}{}</td></tr>", cell, dot_markup_text(title));
  for (const std::string& line : details)
    rows += fmt::format(R"({}<font point-size="10">{}</font></td></tr>)", cell, dot_markup_text(line));
  return R"(<<table border="0" cellspacing="0" cellpadding="1">)" + rows + "</table>>";
}

std::string_view dot_attributes(Shape shape) {
  switch (shape) {
    case Shape::final: return R"(, peripheries=2)";
    case Shape::start: return R"(, shape=circle, width=0.14, height=0.14, color="#334155", fillcolor="#334155")";
    case Shape::choice:
      return R"(, shape=diamond, style=filled, width=0.26, height=0.26, color="#b45309", fillcolor="#fde68a")";
    case Shape::best:
      return R"(, shape=hexagon, style=filled, fixedsize=true, width=0.6, height=0.3, fontsize=11, )"
             R"(color="#b45309", fillcolor="#fde68a")";
    case Shape::history: return R"(, shape=circle, fixedsize=true, width=0.34, height=0.34, fontsize=11)";
    case Shape::any:
    case Shape::tag:
      return R"(, style="rounded,filled,dashed", fontsize=11, width=0, height=0.3, margin="0.1,0.03", penwidth=1, )"
             R"(color="#64748b", fillcolor="#ffffff", fontcolor="#334155")";
    default: return "";
  }
}

class DotWriter {
 public:
  DotWriter(const Diagram& diagram, std::size_t chart, std::string& out)
      : diagram_(diagram), chart_(chart), out_(out) {}

  void write(bool in_box) {
    if (in_box) {
      write_node(0, 1);
    } else {
      write_children(diagram_.nodes[0], 1);
    }
    for (std::size_t edge = 0; edge < diagram_.edges.size(); ++edge) write_edge(edge);
  }

 private:
  std::string id(std::size_t node) const { return fmt::format("c{}_n{}", chart_, node); }

  // Start nodes are written first. Graphviz breaks cycles by a search from the first node, so this order makes the
  // chart read from top to bottom.
  void write_children(const Diagram::Node& parent, std::size_t depth) {
    for (const bool starts : {true, false}) {
      for (const std::size_t child : parent.children) {
        if ((diagram_.nodes[child].shape == Shape::start) == starts) write_node(child, depth);
      }
    }
  }

  void write_node(std::size_t index, std::size_t depth) {
    const Diagram::Node& node = diagram_.nodes[index];
    const std::string indent(2 * depth, ' ');
    if (!node.is_box()) {
      out_ +=
          fmt::format("{0}{1} [id={1}, label={2}{3}{4}];\n", indent, id(index), dot_label(node),
                      dot_attributes(node.shape), node.is_folded ? R"(, color="#2f7d5b", fillcolor="#e6f5ec")" : "");
      return;
    }
    const bool is_region = diagram_.nodes[node.parent].shape == Shape::parallel;
    out_ += fmt::format(
        "{0}subgraph cluster_{1} {{\n"
        "{0}  graph [id={1}, label={2}, labeljust=l, margin=14, style=\"rounded,filled{3}\", {4}];\n",
        indent, id(index), dot_label(node), is_region ? ",dashed" : "",
        index == 0       ? R"(color="#cbd5e1", fillcolor="#ffffff")"
        : depth % 2 == 1 ? R"(color="#7f96bd", fillcolor="#f5f8fd")"
                         : R"(color="#7f96bd", fillcolor="#fdfefe")");
    write_children(node, depth + 1);
    out_ += indent + "}\n";
  }

  // Graphviz cannot attach an edge to a box. Returns a node inside the box to attach the edge to. Graphviz then cuts
  // the edge at the border of the box.
  std::size_t anchor(std::size_t node, bool leaving) const {
    while (diagram_.nodes[node].is_box()) {
      std::size_t next = diagram_.nodes[node].children.front();
      for (const std::size_t child : diagram_.nodes[node].children) {
        const Diagram::Node& inner = diagram_.nodes[child];
        if (leaving ? inner.is_state() : inner.shape == Shape::start) next = child;
      }
      node = next;
    }
    return node;
  }

  void write_edge(std::size_t index) {
    const Diagram::Edge& edge = diagram_.edges[index];
    const Diagram::Node& from = diagram_.nodes[edge.from];
    out_ +=
        fmt::format("  {} -> {} [id=c{}_e{}", id(anchor(edge.from, true)), id(anchor(edge.to, false)), chart_, index);
    std::string label;
    for (const std::string& line : edge.lines()) label += " " + dot_text(line) + " \\l";
    if (!label.empty()) out_ += ", label=\"" + label + "\"";
    if (from.is_box()) out_ += ", ltail=cluster_" + id(edge.from);
    if (diagram_.nodes[edge.to].is_box()) out_ += ", lhead=cluster_" + id(edge.to);
    if (from.is_choice()) out_ += R"(, color="#d08a2e", fontcolor="#92400e")";
    if (from.shape == Shape::any || from.shape == Shape::history) out_ += ", style=dashed";
    if (diagram_.nodes[edge.to].shape == Shape::tag) out_ += ", weight=3";
    if (from.shape == Shape::start || diagram_.nodes[edge.to].is_choice()) {
      out_ += ", weight=8";
    }
    out_ += "];\n";
  }

  const Diagram& diagram_;
  std::size_t chart_;
  std::string& out_;
};

}  // namespace

std::string to_dot(std::span<const Diagram> charts) {
  std::string out{dot_defaults};
  for (std::size_t chart = 0; chart < charts.size(); ++chart) {
    DotWriter{charts[chart], chart, out}.write(charts.size() > 1 || charts[chart].inherits());
  }
  return out + "}\n";
}

}  // namespace stance::studio
