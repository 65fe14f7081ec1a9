// Diagrams as the text of a file. Each of several charts gets a box.
#pragma once

#include <span>
#include <string>

#include "graph/diagram.hpp"

namespace stance::cli {

/// A node's id is its place, as in "c0_n3", and so is an edge's, as in "c0_e7".
std::string to_dot(std::span<const Diagram> charts);
std::string to_mermaid(std::span<const Diagram> charts);

}  // namespace stance::cli
