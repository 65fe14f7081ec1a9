// Writes diagrams as a Mermaid state diagram.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "studio/graph/formats.hpp"

namespace stance::studio {
namespace {

// Mermaid reads directives, Markdown, HTML and formulas in a label, so most punctuation is written as "#CODE;".
std::string mermaid_text(std::string_view text) {
  const auto is_letter = [&](std::size_t at) {
    if (at >= text.size()) return false;
    const auto byte = static_cast<unsigned char>(text[at]);
    return byte >= 0x80 || detail::is_digit(text[at]) || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
  };
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    // Mermaid reads any line that contains "direction LR" as a statement, so the last letter of that word is escaped.
    if (at >= 8 && detail::same_name(text.substr(at - 8, 9), "direction")) {
      escaped += fmt::format("#{};", int{letter});
      continue;
    }
    const bool after_letter = is_letter(at - 1);
    const bool is_plain = is_letter(at) || std::string_view{" ,(/?'"}.find(letter) != std::string_view::npos ||
                          (after_letter && (letter == '%' || (letter == ')' && text.find('(') < at))) ||
                          (after_letter && is_letter(at + 1) && (letter == '_' || letter == '+'));
    escaped += is_plain ? std::string{letter} : fmt::format("#{};", int{letter});
  }
  return escaped;
}

class MermaidWriter {
 public:
  MermaidWriter(const Diagram& diagram, std::size_t chart, std::string& out)
      : diagram_(diagram), chart_(chart), out_(out), initial_targets_(diagram.nodes.size()) {
    // `[*]` can lead only to a child of its box. Any other start is drawn as a state.
    for (const Diagram::Edge& edge : diagram.edges) {
      if (diagram.nodes[edge.from].shape == Shape::start) initial_targets_[edge.from].push_back(edge.to);
    }
    for (std::size_t node = 0; node < initial_targets_.size(); ++node) {
      const auto is_deep = [&](std::size_t to) { return diagram.nodes[to].parent != diagram.nodes[node].parent; };
      if (std::ranges::any_of(initial_targets_[node], is_deep)) initial_targets_[node].clear();
    }
  }

  void write(bool in_box) {
    in_box ? write_node(0, "  ") : write_children(0, "  ");
    for (const Diagram::Edge& edge : diagram_.edges) {
      if (!initial_targets_[edge.from].empty()) continue;
      out_ += fmt::format("  {} --> {}", id(edge.from), id(edge.to));
      std::string_view gap = " : ";
      for (const std::string& line : edge.lines()) out_.append(std::exchange(gap, "<br>")).append(mermaid_text(line));
      out_ += '\n';
    }
  }

 private:
  std::string id(std::size_t node) const { return fmt::format("c{}_n{}", chart_, node); }

  void write_node(std::size_t index, const std::string& indent) {
    const Diagram::Node& node = diagram_.nodes[index];
    for (const std::size_t target : initial_targets_[index]) out_ += indent + "[*] --> " + id(target) + "\n";
    if (!initial_targets_[index].empty()) return;
    if (node.shape == Shape::choice) {
      out_ += indent + "state " + id(index) + " <<choice>>\n";
      return;
    }
    std::string name = node.shape == Shape::start ? "start" : mermaid_text(node.name);
    // Mermaid leaves room for only one line in the title of a box.
    std::string_view gap = node.is_box() ? " — " : "<br>";
    for (const std::string& line : node.details())
      name.append(std::exchange(gap, node.is_box() ? ", " : "<br>")).append(mermaid_text(line));
    out_ += fmt::format("{}state \"{}\" as {}{}\n", indent, name, id(index), node.is_box() ? " {" : "");
    if (node.shape == Shape::final) out_ += indent + id(index) + " --> [*]\n";
    if (!node.is_box()) return;
    write_children(index, indent + "  ");
    out_ += indent + "}\n";
  }

  void write_children(std::size_t parent, const std::string& indent) {
    const Diagram::Node& box = diagram_.nodes[parent];
    for (const std::size_t child : box.children) {
      const bool is_region = box.shape == Shape::parallel && diagram_.nodes[child].is_state();
      if (is_region && child != box.children.front()) out_ += indent + "--\n";
      write_node(child, indent);
    }
  }

  const Diagram& diagram_;
  std::size_t chart_;
  std::string& out_;
  std::vector<std::vector<std::size_t>> initial_targets_;  // The targets of each node that is written as `[*]`.
};

}  // namespace

std::string to_mermaid(std::span<const Diagram> charts) {
  std::string out = "stateDiagram-v2\n";
  for (std::size_t chart = 0; chart < charts.size(); ++chart) {
    MermaidWriter{charts[chart], chart, out}.write(charts.size() > 1 || charts[chart].inherits());
  }
  return out;
}

}  // namespace stance::studio
