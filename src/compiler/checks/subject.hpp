// A chart under check: the cells to blame, and the words that its author knows.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "ir/program.hpp"

namespace stance::detail::checks {

struct Words {
  std::string row;
  std::string always_row;
  std::string on;
  std::string guard;
  std::string to;
};

class Subject {
 public:
  Subject(const Program& checked, Diagnostics& diagnostics);

  const RuleDraft& rule(const Rule& row) const { return program.draft_of(row); }
  /// The first of a row's cells that says when it is due.
  const Cell& cell(const Rule& row) const;
  /// Where the state is first named.
  const Cell& cell(StateIndex state) const { return *state_cells_[state]; }
  /// Its path, in quotes.
  std::string name(StateIndex state) const { return quoted(state == 0 ? "*" : tree[state].path); }
  /// Such as "row 7", for a message about `blamed`.
  std::string locate(const Rule& row, const Rule& blamed) const;

  const Program& program;
  const StateTree& tree;
  Diagnostics& found;
  const Words words;

 private:
  std::vector<const Cell*> state_cells_;
};

/// The part of the cell that is this word, in any letter case; all of it if there is none.
std::string_view word_in(const Cell& cell, std::string_view word);

}  // namespace stance::detail::checks
