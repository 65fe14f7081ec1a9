#include "ir/state_tree.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/diagnostics.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace stance::detail {
namespace {

// The hashes of a path's parts. They stay on the stack, since a game may look a state up on every tick.
class PathKeys {
 public:
  explicit PathKeys(std::string_view path) {
    for (std::size_t start = 0; start <= path.size() && size_ < keys_.size();) {
      const std::size_t end = std::min(path.find('/', start), path.size());
      keys_[size_++] = hash_name(trim(path.substr(start, end - start)));
      start = end + 1;
    }
  }

  std::span<const std::uint64_t> keys() const { return {keys_.data(), size_}; }

 private:
  std::array<std::uint64_t, limits::path_depth + 1> keys_;  // No state is this deep, so a path that was cut finds none.
  std::size_t size_ = 0;
};

}  // namespace

StateTree::StateTree(std::vector<StateNode> nodes, bool keeps_case, std::vector<Part> parts)
    : nodes_(std::move(nodes)), parts_(std::move(parts)) {
  for (StateIndex state = 1; state < size(); ++state) {
    const std::uint64_t name = hash_name(nodes_[state].name());
    children_.emplace(child_key(nodes_[state].parent, name), state);
    by_name_[name].push_back(state);
    if (!keeps_case) continue;
    by_spelling_.emplace(hash_exactly(nodes_[state].name()), state);
    by_spelling_.emplace(hash_exactly(nodes_[state].path), state);
  }
  std::vector<KeyTable::Entry> unique;
  for (const auto& [name, states] : by_name_) {
    if (states.size() == 1) unique.push_back({name, states[0]});
  }
  unique_names_ = KeyTable{unique};
}

StateIndex StateTree::descend(StateIndex from, Keys path) const {
  for (const std::uint64_t name : path) {
    const auto child = children_.find(child_key(from, name));
    if (child == children_.end()) return missing;
    from = child->second;
  }
  return from;
}

std::array<StateIndex, 2> StateTree::ending_in(Keys path, StateIndex top) const {
  // Starting from the path's rarest name keeps `Guard17/Idle` quick among thousands of `Idle`s.
  const std::vector<StateIndex>* candidates = nullptr;
  std::size_t rarest_depth = 0;
  for (std::size_t depth = 0; depth < path.size(); ++depth) {
    const auto named = by_name_.find(path[depth]);
    if (named == by_name_.end()) return {missing, missing};
    if (candidates == nullptr || named->second.size() < candidates->size()) {
      candidates = &named->second;
      rarest_depth = depth;
    }
  }
  StateIndex first = missing;
  const auto begin = std::upper_bound(candidates->begin(), candidates->end(), top);
  for (StateIndex scope : std::span{begin, std::lower_bound(begin, candidates->end(), nodes_[top].end())}) {
    for (std::size_t up = 0; up <= rarest_depth && scope != missing; ++up) scope = nodes_[scope].parent;
    const StateIndex state = nodes_[top].subtree.contains(scope) ? descend(scope, path) : missing;
    if (first == missing) first = state;
    if (state != missing && state != first) return {first, state};
  }
  return {first, missing};
}

StateIndex StateTree::find(std::string_view path, StateIndex near, std::uint32_t part) const {
  if (!by_spelling_.empty()) {
    if (const auto exact = by_spelling_.find(hash_exactly(path)); exact != by_spelling_.end()) return exact->second;
  }
  const PathKeys names{path};
  const StateIndex top = parts_[part].top;
  // The rows of a state that uses a part look among its children last.
  const bool looks_inside_last = near != top && nodes_[near].uses_part;
  for (StateIndex scope = looks_inside_last ? nodes_[near].parent : near; nodes_[top].subtree.contains(scope);
       scope = nodes_[scope].parent) {
    if (const StateIndex state = descend(scope, names.keys()); state != missing) return state;
  }
  if (const StateIndex state = looks_inside_last ? descend(near, names.keys()) : missing; state != missing)
    return state;
  const auto [first, second] = ending_in(names.keys(), top);
  if (first == missing && part != 0) return find(path, top, parts_[part].outer);
  return second == missing ? first : missing;
}

StateIndex StateTree::find_by_text(const Name& name, StateIndex near, std::uint32_t part) const {
  return text_of(name).empty() ? find(name.name(), near, part) : find(text_of(name), near, part);
}

void StateTree::list_ending_in(std::string_view path, std::vector<StateIndex>& states) const {
  states.clear();
  const PathKeys names{path};
  const auto tops = by_name_.find(names.keys()[0]);
  if (tops == by_name_.end()) return;
  for (const StateIndex top : tops->second) {
    if (const StateIndex state = descend(top, names.keys().subspan(1)); state != missing) states.push_back(state);
  }
}

bool StateTree::is_ambiguous(std::string_view path) const { return ending_in(PathKeys{path}.keys())[1] != missing; }

std::string StateTree::explain_missing(std::string_view path) const {
  if (path.empty()) return "a state's name is missing here";
  if (path == "*") return "the global state '*' is always active, and cannot be named here";
  if (const auto found = ending_in(PathKeys{path}.keys()); found[1] != missing) {
    return quoted(path) + " is ambiguous: it could be " + quoted(nodes_[found[0]].path) + " or " +
           quoted(nodes_[found[1]].path) + "; write more of the path";
  }
  Suggestion suggestion{path};
  const auto parts = std::count(path.begin(), path.end(), '/') + 1;
  for (const StateNode& node : nodes_) {
    // Only as many parts of the state's path are compared as the author wrote.
    std::size_t start = node.path.size();
    for (auto slashes = parts; start > 0 && (node.path[start - 1] != '/' || --slashes > 0);) --start;
    suggestion.consider(std::string_view{node.path}.substr(start));
  }
  return "unknown state " + quoted(path) + suggestion.consider("back").consider("stay").text();
}

std::string StateTree::explain_missing_target(std::string_view path) const {
  std::string why = explain_missing(path);
  if (path.empty() || path.find_first_of("*()") != std::string_view::npos || is_ambiguous(path)) return why;
  return why + (why.ends_with('?') ? " If" : "; if") + " it is a new state, give it a row of its own";
}

}  // namespace stance::detail
