// The tree of a chart's states, in chart order. It also finds a state by its name or its path.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/key_table.hpp"
#include "ir/code.hpp"
#include "stance/message.hpp"

namespace stance::detail {

struct StateNode {
  StateIndex parent = missing;
  Range subtree{};         // the state itself and all states inside it
  StateIndex initial = 0;  // the child that it starts in, or 0 if it has none
  StateIndex region = 0;   // the innermost region that is or contains it
  bool parallel = false;
  bool final = false;
  bool uses_part = false;
  std::uint32_t first_draft = missing;  // the first RuleDraft that names it, or else its first child's
  std::string path{};

  bool is_leaf() const { return subtree.count == 1; }
  StateIndex end() const { return subtree.first + subtree.count; }
  std::string_view name() const { return std::string_view{path}.substr(path.rfind('/') + 1); }
};

/// One use of a chart on a state. Part 0 is the chart itself, with all that it inherits.
struct Part {
  StateIndex top = 0;
  std::uint32_t outer = missing;  // the part that holds the `use` row
};

class StateTree {
 public:
  StateTree() = default;
  /// With `keeps_case`, a name that is spelt exactly as a state's means that state, wherever it is.
  StateTree(std::vector<StateNode> nodes, bool keeps_case, std::vector<Part> parts = {Part{}});

  const StateNode& operator[](StateIndex state) const { return nodes_[state]; }
  StateIndex size() const { return size_of(nodes_); }
  const std::vector<Part>& parts() const { return parts_; }

  /// The state that a name or a partial path means in a rule of `near` that belongs to `part`. It is `missing` if
  /// none or several match.
  StateIndex find(std::string_view path, StateIndex near, std::uint32_t part = 0) const;
  /// The same for a name from C++. Usually the name's hash is enough to find the state.
  StateIndex find_named(const Name& name, StateIndex near, std::uint32_t part) const {
    const StateIndex state = find_unique(name);
    return state != missing ? state : find_by_text(name, near, part);
  }
  /// It is `missing` unless exactly one state has this name.
  StateIndex find_unique(const Name& name) const { return unique_names_.find(key_of(name)); }
  KeyPlaces unique_names() const { return unique_names_.places(); }
  bool is_ambiguous(std::string_view path) const;
  bool has_name(std::string_view name) const { return by_name_.contains(hash_name(name)); }
  /// Replaces `states` with all states whose paths end in these whole names.
  void list_ending_in(std::string_view path, std::vector<StateIndex>& states) const;
  /// An error message that says why `find` failed, with a suggestion.
  std::string explain_missing(std::string_view path) const;
  /// Does the same for a target, which may also be a state that has no row yet.
  std::string explain_missing_target(std::string_view path) const;

  template <class Visit>
  void for_each_child(StateIndex state, Visit visit) const {
    for (StateIndex child = state + 1; child < nodes_[state].end(); child = nodes_[child].end()) visit(child);
  }

  /// The child on the way to `goal`. If the goal is not inside the state, it is the state's initial child.
  StateIndex child_towards(StateIndex state, StateIndex goal) const {
    if (goal == state || !nodes_[state].subtree.contains(goal)) return nodes_[state].initial;
    while (nodes_[goal].parent != state) goal = nodes_[goal].parent;
    return goal;
  }

  /// The innermost state that is or contains both states.
  StateIndex common_ancestor(StateIndex a, StateIndex b) const {
    while (!nodes_[a].subtree.contains(b)) a = nodes_[a].parent;
    return a;
  }

  /// The same, except that a state that is `missing` does not count.
  StateIndex enclosing(StateIndex a, StateIndex b) const {
    return a == missing || b == missing ? std::min(a, b) : common_ancestor(a, b);
  }

  /// The states that a move to `target` leaves if they are active, when `domain` stays active.
  Range exited_states(StateIndex domain, StateIndex target) const {
    return nodes_[domain].parallel ? nodes_[target].subtree : Range{domain + 1, nodes_[domain].subtree.count - 1};
  }

 private:
  using Keys = std::span<const std::uint64_t>;

  StateIndex find_by_text(const Name& name, StateIndex near, std::uint32_t part) const;
  StateIndex descend(StateIndex from, Keys path) const;
  /// The first two states inside `top` whose paths from there end in `path`. Where there are fewer, the rest is
  /// `missing`.
  std::array<StateIndex, 2> ending_in(Keys path, StateIndex top = 0) const;

  std::vector<StateNode> nodes_;
  std::vector<Part> parts_{Part{}};
  std::unordered_map<std::uint64_t, StateIndex> children_;  // by child_key
  std::unordered_map<std::uint64_t, std::vector<StateIndex>> by_name_;
  KeyTable unique_names_;
  std::unordered_map<std::uint64_t, StateIndex> by_spelling_;  // by exact name or path, if letter case matters
};

constexpr std::uint64_t child_key(std::uint32_t parent, std::uint64_t name) { return mix(name) + parent; }

}  // namespace stance::detail
