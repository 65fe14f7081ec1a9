// Rewrites Graphviz's SVG so that a page can hold several diagrams and highlight their states and edges.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <pugixml.hpp>
#include <sstream>
#include <utility>

#include "graph/graphviz.hpp"
#include "graph/svg.hpp"
#include "studio/graph/diagram_of.hpp"
#include "studio/graph/formats.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

constexpr DrawingLimits page_drawing_limits{.elements = 1000, .seconds = 5};

struct PageDiagram {
  Diagram diagram;
  std::vector<Diagram::Edge> edges{};    // These are the edges before shorten_back_edges redirects some of them.
  std::optional<std::size_t> picture{};  // The index of its picture. A chart that is too large has none.
};

void set_group_attributes(pugi::xml_node group, const Diagram& diagram, const std::vector<Diagram::Edge>& edges) {
  const std::string id = group.attribute("id").value();
  group.remove_attributes();
  group.remove_child("title");
  const auto set = [&](const char* name, const std::string& value) { group.append_attribute(name) = value.c_str(); };
  constexpr std::size_t prefix = std::string_view{"c0_n"}.size();
  const std::size_t index = parse_whole(id.substr(prefix)).value_or(0);
  if (id.starts_with("c0_e")) {
    set("class", "edge");
    set("data-rows", fmt::format("{}", fmt::join(edges.at(index).rows, " ")));
    if (diagram.nodes.at(edges[index].to).is_state()) set("data-to", std::to_string(edges[index].to));
  } else if (diagram.nodes.at(index).is_state()) {
    set("class", "state");
    set("data-state", std::to_string(index));
  } else {
    set("class", "mark");
  }
}

std::string svg_for_page(const std::string& picture, const Diagram& diagram, const std::vector<Diagram::Edge>& edges) {
  pugi::xml_document document;
  if (!document.load_string(picture.c_str())) return {};
  pugi::xml_node svg = document.child("svg");
  svg.remove_attribute("xmlns:xlink");
  pugi::xml_node graph = svg.child("g");
  graph.remove_attribute("id");
  graph.remove_child("title");
  graph.remove_child("polygon");  // This is the white background.
  for (const pugi::xml_node group : graph.children("g")) set_group_attributes(group, diagram, edges);
  std::ostringstream text;
  svg.print(text, "", pugi::format_raw);
  return text.str();
}

}  // namespace

std::vector<std::string> svgs_of(const nlohmann::json& charts) {
  std::vector<PageDiagram> diagrams;
  std::vector<std::string> dots;
  std::map<std::string, std::size_t> index_of_dot;  // Charts that look the same are drawn once.
  for (const nlohmann::json& chart : charts) {
    auto& [diagram, edges, picture] = diagrams.emplace_back(PageDiagram{diagram_of(chart)});
    if (diagram.size() > page_drawing_limits.elements) continue;
    edges = diagram.edges;
    shorten_back_edges(diagram);
    const auto [entry, is_new] = index_of_dot.try_emplace(to_dot({&diagram, 1}), dots.size());
    if (is_new) dots.push_back(entry->first);
    picture = entry->second;
  }
  const std::vector<std::string> pictures = draw_each_as_svg(dots, page_drawing_limits.seconds);
  std::vector<std::string> svgs;
  svgs.reserve(diagrams.size());
  for (const auto& [diagram, edges, picture] : diagrams) {
    svgs.push_back(picture ? svg_for_page(pictures[*picture], diagram, edges) : "");
  }
  return svgs;
}

}  // namespace stance::cli
