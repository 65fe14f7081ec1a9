// Finds the states and histories of an SCXML document by their ids.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "import/files/scxml/document.hpp"

namespace stance::detail::scxml {

class StateIndex {
 public:
  struct Node {
    Element element;
    std::string id{};    // generated if the element has none; empty for the whole chart
    std::string path{};  // the ids from the top, with `/` between
    std::size_t parent = 0;
    std::size_t end = 0;  // the index of the first node after its descendants
    bool is_history = false;
    bool is_parallel = false;
    std::vector<std::size_t> states{};  // its children, without histories
  };

  explicit StateIndex(const Document& document);

  /// Returns the nodes in document order. The first is <scxml> itself.
  const std::vector<Node>& all() const { return nodes_; }
  /// Returns null if there is no such id.
  const Node* find(const std::string& id) const;
  std::string explain_missing(const std::string& id) const;

  bool is_inside(const Node& node, const Node& ancestor) const {
    return &node > &ancestor && &node < nodes_.data() + ancestor.end;
  }
  /// Splits a list of ids. Reports and drops an id that is unknown, or cannot be active together with an earlier one.
  std::vector<Cell> targets(const Cell& list) const;

 private:
  void add_children(std::size_t parent, std::size_t depth);
  bool can_be_active_together(const Node& a, const Node& b) const;

  const Document& document_;
  std::vector<Node> nodes_;
  std::unordered_map<std::string, std::size_t> indices_;
  std::size_t unnamed_ = 0;
};

}  // namespace stance::detail::scxml
