// What all parts of one run of the compiler share: the diagnostics, the limits on the size of a world, and the catalog.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/diagnostics.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "compiler/catalog.hpp"

namespace stance::detail {

/// One of the limits on a whole world, and how much of it has been used.
struct Budget {
  std::size_t limit;
  std::string_view what;
  std::size_t used = 0;
};

class Compilation : public Diagnostics {
 public:
  Budget states{limits::states, "states"};
  Budget declarations{limits::declarations, "variables, constants and options"};
  Budget operations{limits::operations, "compiled operations"};
  Budget copied_rows{limits::copied_rows, "rows that are copied by 'use' or for a list of states"};
  Budget copied_bytes{limits::copied_bytes, "bytes in rows that are copied by 'use' or for a list of states"};

  Catalog catalog;
  /// A `use` has failed, so some chart lacks states and names.
  bool has_unread_use = false;
  /// The sheets of each circle of uses that has been reported.
  NameTable<bool> sheets_in_cycles;

  /// It ends the error about a budget, while some work is known to use a lot.
  std::string_view advice;

  /// The warnings that the game must also get at run time, since it may never read the diagnostics.
  std::vector<Diagnostic> game_warnings;
  void warn_game(const Cell& cell, const std::string& message) {
    warning(cell, message);
    game_warnings.push_back(diagnose(Severity::warning, cell, cell.text, message));
  }

  /// Returns false once any budget has run out. The first such call reports an error at `cell`.
  bool spend(Budget& budget, std::size_t amount, const Cell& cell) {
    budget.used += amount;
    if (budget.used > budget.limit && !exhausted_) {
      stop(cell, "too many " + std::string{budget.what} + ": the limit is " + with_commas(budget.limit) +
                     std::string{advice});
    }
    return !exhausted_;
  }

  /// Reports a limit that many more cells would pass too, and makes the compiler stop.
  void stop(const Cell& cell, std::string message) {
    if (!std::exchange(exhausted_, true)) error(cell, std::move(message));
  }

  /// Whether a budget has run out, so that the compiler must stop.
  bool exhausted() const { return exhausted_; }

 private:
  bool exhausted_ = false;
};

}  // namespace stance::detail
