// Lays out and draws diagrams with Graphviz.
#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>

#include "graph/diagram.hpp"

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

}  // namespace stance::cli
