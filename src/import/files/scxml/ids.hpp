// A document's states and histories, by their ids.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "import/files/scxml/document.hpp"

namespace stance::detail::scxml {

class Ids {
 public:
  struct Node {
    Element element;
    std::string id{};    // made up if it has none; empty for the whole chart
    std::string path{};  // the ids from the top, with `/` between
    std::size_t parent = 0;
    std::size_t end = 0;  // the first node after all inside it
    bool is_history = false;
    bool is_parallel = false;
    std::vector<std::size_t> states{};  // its children, but for histories
  };

  explicit Ids(const Document& document);

  /// In the order of the document, from <scxml> itself.
  const std::vector<Node>& all() const { return nodes_; }
  /// Null if there is none.
  const Node* find(const std::string& id) const;
  std::string explain_missing(const std::string& id) const;

  bool is_inside(const Node& node, const Node& ancestor) const {
    return &node > &ancestor && &node < nodes_.data() + ancestor.end;
  }
  /// The ids of a list that name states which can be active together. The rest are errors.
  std::vector<Cell> targets(const Cell& list) const;

 private:
  void add_children(std::size_t parent, std::size_t depth);
  bool can_meet(const Node& a, const Node& b) const;

  const Document& document_;
  std::vector<Node> nodes_;
  std::unordered_map<std::string, std::size_t> places_;
  std::size_t unnamed_ = 0;
};

}  // namespace stance::detail::scxml
