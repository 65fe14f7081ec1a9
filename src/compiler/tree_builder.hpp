// Builds a state tree from paths and kinds, which may come in any order.
#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/compilation.hpp"

namespace stance::detail {

/// Until `finish`, states are numbered in the order of their first mention. It borrows all text that it is given.
class TreeBuilder {
 public:
  /// Where a kind was written.
  struct Mention {
    const Cell* cell = nullptr;  // null if the state does not have the kind
    std::uint32_t layer = 0;
    const UseSite* use = nullptr;
  };

  struct State {
    std::string_view name{};
    std::uint32_t parent = missing;
    std::vector<std::uint32_t> children{};
    std::size_t depth = 0;
    std::size_t path_bytes = 0;
    Mention initial{};
    Mention parallel{};
    Mention final{};
    bool uses_part = false;
    std::uint32_t first_draft = missing;
    StateIndex index = 0;  // in chart order, after `finish`
  };

  TreeBuilder(bool has_exact_names, Compilation& errors) : errors_(errors), has_exact_names_(has_exact_names) {}

  State& operator[](std::uint32_t state) { return states_[state]; }
  const std::vector<State>& states() const { return states_; }

  /// Finds or adds the state that has this path under `top`. `path` is part of the cell. `missing` after an error.
  std::uint32_t declare_path(std::uint32_t top, std::string_view path, const Cell& cell);
  /// `word` is part of the mention's cell. Returns false after an error.
  bool add_kind(std::uint32_t state, std::string_view word, const Mention& mention);

  /// The `top` of each part is given by its number here.
  StateTree finish(std::vector<Part> parts);

 private:
  std::uint32_t declare_child(std::uint32_t parent, std::string_view name, const Cell& cell);
  void check_kinds(const State& state);
  void report(const Mention& mention, std::string message);
  void add_nodes(std::uint32_t draft);

  Compilation& errors_;
  bool has_exact_names_;
  std::vector<State> states_{State{}};
  std::unordered_map<std::uint64_t, std::uint32_t> children_;
  std::vector<StateNode> nodes_;
};

}  // namespace stance::detail
