// What all parts of one run of the compiler share.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/diagnostics.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace stance::detail {

/// What is left of one of the limits on a whole world.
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

  /// False, after one error at `cell`, once any allowance has run out.
  bool spend(Budget& allowance, std::size_t amount, const Cell& cell) {
    allowance.used += amount;
    if (allowance.used > allowance.limit && !exhausted_) {
      error(cell, "too many " + std::string{allowance.what} + ": the limit is " + with_commas(allowance.limit));
      exhausted_ = true;
    }
    return !exhausted_;
  }

  /// Whether an allowance has run out, so that the work must end.
  bool exhausted() const { return exhausted_; }

 private:
  bool exhausted_ = false;
};

}  // namespace stance::detail
