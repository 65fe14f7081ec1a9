#include "compiler/tree_builder.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "syntax/names.hpp"

namespace stance::detail {

std::uint32_t TreeBuilder::declare_path(std::uint32_t top, std::string_view path, const Cell& cell) {
  if (path == "*") return top;
  const std::vector<std::string_view> names = split(path, '/');
  if (states_[top].depth + names.size() > limits::path_depth) {
    errors_.error(cell, path, "states nest too deep: the limit is " + std::to_string(limits::path_depth) + " levels");
    return missing;
  }
  if (states_[top].path_bytes + path.size() > limits::path_bytes) {
    errors_.error(cell, path, "this path is too long: the limit is " + with_commas(limits::path_bytes) + " bytes");
    return missing;
  }
  std::uint32_t state = top;
  for (const std::string_view name : names) {
    if (state != missing) state = declare_child(state, name, cell);
  }
  return state;
}

std::uint32_t TreeBuilder::declare_child(std::uint32_t parent, std::string_view name, const Cell& cell) {
  const std::uint64_t key = child_key(parent, has_exact_names_ ? hash_exactly(name) : hash_name(name));
  if (const auto known = children_.find(key); known != children_.end()) {
    const std::string_view other = states_[known->second].name;
    if (same_name(other, name)) return known->second;
    errors_.error(cell, name, quoted(name) + " has the same hash as " + quoted(other) + "; rename one");
    return missing;
  }
  // A state with an invalid name is still declared, so that its rules are checked too.
  if (!has_exact_names_) check_state_name(name, cell, errors_);
  if (!errors_.spend(errors_.states, 1, cell)) return missing;
  const std::uint32_t child = size_of(states_);
  states_.push_back({.name = name,
                     .parent = parent,
                     .depth = states_[parent].depth + 1,
                     .path_bytes = states_[parent].path_bytes + name.size() + 1});
  states_[parent].children.push_back(child);
  children_.emplace(key, child);
  return child;
}

bool TreeBuilder::add_kind(std::uint32_t state, std::string_view word, const Mention& mention) {
  State& target = states_[state];
  if (same_name(word, "initial")) {
    if (target.initial.cell == nullptr || mention.layer <= target.initial.layer) target.initial = mention;
  } else if (same_name(word, "parallel")) {
    target.parallel = mention;
  } else if (same_name(word, "final")) {
    target.final = mention;
  } else {
    const auto kinds = {"initial", "parallel", "final", "use"};
    errors_.error(*mention.cell, word,
                  "unknown kind " + quoted(word) +
                      Suggestion{word}.consider_all(kinds).text(
                          "; write initial, parallel or final, or 'use' and the name of a chart"));
    return false;
  }
  return true;
}

void TreeBuilder::report(const Mention& mention, std::string message) {
  const Diagnostics::InUse in_use{errors_, mention.use};
  errors_.error(*mention.cell, std::move(message));
}

void TreeBuilder::check_kinds(const State& state) {
  if (state.parallel.cell != nullptr && state.children.empty())
    report(state.parallel, "the parallel state " + quoted(state.name) + " needs children");
  if (state.final.cell != nullptr && !state.children.empty())
    report(state.final, "the final state " + quoted(state.name) + " cannot have children");
  if (state.final.cell != nullptr && states_[state.parent].parallel.cell != nullptr) {
    report(state.final, "the final state " + quoted(state.name) +
                            " cannot be a child of a parallel state; put it inside one of the regions");
  }
  std::map<std::uint32_t, std::string_view> initials;  // by layer
  for (const std::uint32_t index : state.children) {
    const State& child = states_[index];
    if (child.initial.cell == nullptr) continue;
    if (const auto [first, is_new] = initials.try_emplace(child.initial.layer, child.name); !is_new)
      report(child.initial,
             quoted(child.name) + " cannot be initial: its sibling " + quoted(first->second) + " already is");
  }
}

// Appends the nodes of the state and of all states inside it, in chart order.
void TreeBuilder::add_nodes(std::uint32_t draft) {
  State& state = states_[draft];
  state.index = size_of(nodes_);
  StateNode node{.parallel = state.parallel.cell != nullptr && !state.children.empty(),
                 .final = state.final.cell != nullptr,
                 .uses_part = state.uses_part};
  if (draft != 0) {
    node.parent = states_[state.parent].index;
    const StateNode& parent = nodes_[node.parent];
    node.region = parent.parallel ? state.index : parent.region;
    node.path = (node.parent == 0 ? "" : parent.path + "/") + std::string{state.name};
  }
  nodes_.push_back(std::move(node));
  for (const std::uint32_t child : state.children) add_nodes(child);
  // An `initial` wins over those of the charts that its sheet uses.
  const auto rank = [&](std::uint32_t child) {
    return states_[child].initial.cell != nullptr ? states_[child].initial.layer : missing;
  };
  const auto initial = std::min_element(state.children.begin(), state.children.end(),
                                        [&](std::uint32_t a, std::uint32_t b) { return rank(a) < rank(b); });
  if (initial != state.children.end()) nodes_[state.index].initial = states_[*initial].index;
  if (state.first_draft == missing && !state.children.empty())
    state.first_draft = states_[state.children[0]].first_draft;
  nodes_[state.index].first_draft = state.first_draft;
  nodes_[state.index].subtree = added_since(state.index, nodes_);
}

StateTree TreeBuilder::finish(std::vector<Part> parts) {
  for (const State& state : states_) check_kinds(state);
  add_nodes(0);
  for (Part& part : parts) part.top = states_[part.top].index;
  return {std::move(nodes_), has_exact_names_, std::move(parts)};
}

}  // namespace stance::detail
