#include "studio/drawing.hpp"

#include "compiler/compile.hpp"
#include "studio/graph/diagram_of.hpp"
#include "studio/graph/formats.hpp"
#include "studio/places.hpp"

namespace stance::studio {
namespace {

constexpr std::size_t most_drawn_elements = 1000;

std::string path_of_node(const Diagram& diagram, std::size_t node) {
  const std::size_t parent = diagram.nodes[node].parent;
  return (parent == 0 ? "" : path_of_node(diagram, parent) + '/') + diagram.nodes[node].full_name;
}

// `places` has the place of each row that an edge may name.
json drawing_of(Diagram diagram, const json& places) {
  if (diagram.size() > most_drawn_elements) {
    return no_drawing("This chart is too large to draw. It has " + detail::with_commas(diagram.size()) +
                      " states and arrows, and the limit is " + detail::with_commas(most_drawn_elements) + ".");
  }
  json drawing = no_drawing("");
  for (std::size_t node = 1; node < diagram.nodes.size(); ++node) {
    if (diagram.nodes[node].is_state()) drawing["states"]["c0_n" + std::to_string(node)] = path_of_node(diagram, node);
  }
  for (std::size_t index = 0; index < diagram.edges.size(); ++index) {
    const Diagram::Edge& edge = diagram.edges[index];
    json& described = drawing["edges"]["c0_e" + std::to_string(index)] = {{"rows", json::array()}};
    for (const std::size_t row : edge.rows) described["rows"].push_back(places[row]);
    if (edge.to != 0 && diagram.nodes[edge.to].is_state()) described["to"] = path_of_node(diagram, edge.to);
  }
  shorten_back_edges(diagram);
  drawing["dot"] = to_dot({&diagram, 1});
  return drawing;
}

}  // namespace

json no_drawing(const std::string& note) {
  return {{"dot", ""}, {"note", note}, {"states", json::object()}, {"edges", json::object()}};
}

json drawing_json(const detail::ChartDraft& chart, const detail::WorldDraft& world) {
  const detail::Library library = library_of(world);
  const DiagramOptions options{.opens_parts = true,
                               .is_only_used = sheets_only_for_use(world).contains(chart.name.text)};
  detail::Compilation errors;
  Diagram diagram = diagram_of(chart, world, library, options, errors);
  if (errors.failed()) return no_drawing("The chart cannot be drawn: " + first_error(errors.sorted()));
  const detail::DeclaredStates states = declare_states(chart, &library, errors, options.is_only_used);
  json places = json::array();
  for (const detail::RuleDraft& rule : (states.expanded != nullptr ? *states.expanded : chart).rules)
    places.push_back(place_json(rule.state.place));
  return drawing_of(std::move(diagram), places);
}

json drawing_json(const json& chart) {
  json places = json::array();
  for (const json& row : chart.at("rows")) places.push_back({{"file", row.at("file")}, {"row", row.at("row")}});
  return drawing_of(diagram_of(chart), places);
}

}  // namespace stance::studio
