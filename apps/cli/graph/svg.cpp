// Turns Graphviz's SVG into an element that a page can hold several of, and light up.
#include <pugixml.hpp>
#include <sstream>

#include "graph/diagram_of.hpp"
#include "graph/graph.hpp"
#include "graph/graphviz.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

void classify(pugi::xml_node group, const Diagram& diagram, const std::vector<Diagram::Edge>& edges) {
  const std::string id = group.attribute("id").value();
  group.remove_attributes();
  group.remove_child("title");
  const auto set = [&](const char* name, const std::string& value) { group.append_attribute(name) = value.c_str(); };
  constexpr std::size_t prefix = std::string_view{"c0_n"}.size();
  const std::size_t index = parse_whole(id.substr(prefix)).value_or(0);
  if (id.starts_with("c0_e")) {
    std::string rows;
    for (const std::size_t row : edges.at(index).rows) rows += (rows.empty() ? "" : " ") + std::to_string(row);
    set("class", "edge");
    set("data-rows", rows);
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
  const std::vector<Diagram::Edge> edges = diagram.edges;  // before drawing ends some of them on tags
  pugi::xml_document document;
  try {
    if (!document.load_string(draw({&diagram, 1}, "svg", {.parts = 1000, .seconds = 5}).c_str())) return {};
  } catch (const Undrawable&) {
    return {};
  }
  pugi::xml_node svg = document.child("svg");
  svg.remove_attribute("xmlns:xlink");
  pugi::xml_node graph = svg.child("g");
  graph.remove_attribute("id");
  graph.remove_child("title");
  graph.remove_child("polygon");  // the white background
  for (const pugi::xml_node group : graph.children("g")) classify(group, diagram, edges);
  std::ostringstream text;
  svg.print(text, "", pugi::format_raw);
  return text.str();
}

}  // namespace stance::cli
