// Pictures, laid out and drawn by Graphviz.
#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>

#include "graph/diagram.hpp"

namespace stance::cli {

struct Undrawable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct DrawingLimits {
  std::size_t parts = 3000;  // nodes and edges
  unsigned seconds = 20;     // of processor time
};

/// The bytes of an "svg" or "png" file, for which the charts are untangled. Throws Undrawable.
std::string draw(std::span<Diagram> charts, const std::string& format, DrawingLimits limits = {});

}  // namespace stance::cli
