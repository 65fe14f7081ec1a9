// Writes diagrams as DOT or Mermaid text. If there are several charts, each is drawn in its own box.
#pragma once

#include <span>
#include <string>

#include "studio/graph/diagram.hpp"

namespace stance::studio {

/// Ids are made from indices: "c0_n3" is node 3 of chart 0, and "c0_e7" is its edge 7.
std::string to_dot(std::span<const Diagram> charts);
std::string to_mermaid(std::span<const Diagram> charts);

}  // namespace stance::studio
