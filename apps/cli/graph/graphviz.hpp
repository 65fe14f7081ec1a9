// Lays out and draws diagrams with Graphviz.
#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "studio/graph/diagram.hpp"
#include "text.hpp"

namespace stance::cli {

struct DrawingError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct DrawingLimits {
  std::size_t elements = 3000;  // The most nodes and edges, counted together.
  unsigned seconds = 20;        // The most processor time.
};

/// Returns the bytes of an "svg" or "png" file. Applies shorten_back_edges to `charts`. Throws DrawingError.
std::string draw(std::span<Diagram> charts, const std::string& format, DrawingLimits limits = {});

/// Returns an SVG file for each graph in the DOT language, or "" for one that fails or takes more than `seconds`.
/// Starting Graphviz takes much longer than drawing a small graph, so the graphs share one process.
std::vector<std::string> draw_each_as_svg(std::span<const std::string> dots, unsigned seconds);

/// Does the work of the child process in which Graphviz runs. `main` passes it to os::start.
int draw_in_child(std::string_view request);

}  // namespace stance::cli
