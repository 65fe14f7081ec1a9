// Rewrites Graphviz's SVG so that a page can hold several diagrams and highlight their states and edges.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pugixml.hpp>
#include <sstream>

#include "graph/diagram_of.hpp"
#include "graph/graphviz.hpp"
#include "graph/svg.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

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

}  // namespace

std::string svg_of(const nlohmann::json& chart) {
  Diagram diagram = diagram_of(chart);
  const std::vector<Diagram::Edge> edges = diagram.edges;  // This is a copy, because draw() redirects some edges.
  pugi::xml_document document;
  try {
    if (!document.load_string(draw({&diagram, 1}, "svg", {.elements = 1000, .seconds = 5}).c_str())) return {};
  } catch (const DrawingError&) {
    return {};
  }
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

}  // namespace stance::cli
