// Numbers the states of an SCXML document, and checks their ids and lists of targets.
#include "import/files/scxml/state_index.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace stance::detail::scxml {

StateIndex::StateIndex(const Document& document) : document_(document), nodes_{{document.root()}} {
  add_children(0, 1);
}

void StateIndex::add_children(std::size_t parent, std::size_t depth) {
  Diagnostics& errors = document_.errors();
  for (const Element child : children_of(nodes_[parent].element)) {
    const std::string_view kind = local_name(child);
    if ((kind != "state" && kind != "parallel" && kind != "final" && kind != "history") || errors.full()) continue;
    Cell id = document_.attribute(child, "id");
    // No XML id starts with a bracket, so this generated id cannot clash with another.
    const bool is_named = !id.blank();
    if (!is_named) id.text = "[" + std::string{kind} + std::to_string(++unnamed_) + "]";
    const std::string path = (parent == 0 ? "" : nodes_[parent].path + "/") + id.text;
    if (depth > limits::path_depth) {
      errors.error(id, "states nest too deep: the limit is " + std::to_string(limits::path_depth) + " levels");
    } else if (path.size() > limits::path_bytes) {
      errors.error(id, "this state's path is too long: the limit is " + with_commas(limits::path_bytes) + " bytes");
    } else if (nodes_.size() > limits::states) {
      errors.error(id.place, "too many states: the limit is " + with_commas(limits::states));
    } else if (is_named && id.text.find_first_of(" \t\r\n/,()[*'\"") != std::string::npos) {
      errors.error(id, "an id may hold no space, and none of / , ( ) [ * ' \"");
    } else if (const auto [first, is_new] = indices_.emplace(id.text, nodes_.size()); !is_new) {
      errors.error(id, "the id " + quoted(id.text) + " is taken, on line " +
                           std::to_string(document_.place(nodes_[first->second].element).row));
    } else {
      if (kind != "history") nodes_[parent].states.push_back(nodes_.size());
      nodes_.push_back({child, id.text, path, parent, 0, kind == "history", kind == "parallel"});
      add_children(nodes_.size() - 1, depth + 1);
    }
  }
  nodes_[parent].end = nodes_.size();
}

const StateIndex::Node* StateIndex::find(const std::string& id) const {
  const auto found = indices_.find(id);
  return found == indices_.end() ? nullptr : &nodes_[found->second];
}

std::string StateIndex::explain_missing(const std::string& id) const {
  Suggestion suggestion{id};
  for (std::size_t index = 1; index < nodes_.size() && index < 1000; ++index) suggestion.consider(nodes_[index].id);
  return "unknown state " + quoted(id) + suggestion.text();
}

// A history may restore any state inside its parent, so it conflicts with all of them.
bool StateIndex::can_be_active_together(const Node& a, const Node& b) const {
  if (&a == &b) return true;
  if ((a.is_history && is_inside(b, nodes_[a.parent])) || (b.is_history && is_inside(a, nodes_[b.parent])))
    return false;
  if (is_inside(a, b) || is_inside(b, a)) return true;
  const Node* common = &nodes_[a.parent];
  while (!is_inside(b, *common)) common = &nodes_[common->parent];
  return common->is_parallel;
}

std::vector<Cell> StateIndex::targets(const Cell& list) const {
  constexpr std::size_t most = 64;
  std::vector<Cell> targets;
  for (const std::string_view word : words_of(list.text)) {
    const Node* node = find(std::string{word});
    const auto clash = std::find_if(targets.begin(), targets.end(), [&](const Cell& other) {
      return node != nullptr && !can_be_active_together(*node, *find(other.text));
    });
    if (document_.errors().full()) break;
    if (node == nullptr) {
      document_.errors().error(list, word, explain_missing(std::string{word}));
    } else if (clash != targets.end()) {
      document_.errors().error(list, word,
                               quoted(clash->text) + " and " + quoted(word) +
                                   " cannot be entered together: they must be in different regions of a <parallel>");
    } else if (targets.size() == most) {
      document_.errors().error(list, "too many targets: the limit is " + std::to_string(most));
      break;
    } else {
      targets.push_back({node->id, list.place});
    }
  }
  return targets;
}

}  // namespace stance::detail::scxml
