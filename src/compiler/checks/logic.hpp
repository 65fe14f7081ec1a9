// What follows from an `if` holding or failing, such as `hp < 50` from `hp < 20`.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "ir/program.hpp"

namespace stance::detail::checks {

/// The values that a term may have, both ends included. A term is a variable, or anything worked out from some.
struct Bounds {
  std::uint32_t term = 0;
  double low = 0;
  double high = 0;
  bool or_nan = false;
};

/// Some cases, of which one is true. It may know too little, but is never wrong. By default it knows nothing.
class Knowledge {
 public:
  Knowledge() = default;
  explicit Knowledge(const Bounds& bounds) : cases_{{bounds}} {}

  bool is_impossible() const { return cases_.empty(); }

  friend Knowledge operator&(const Knowledge& a, const Knowledge& b);
  friend Knowledge operator|(const Knowledge& a, const Knowledge& b);

 private:
  std::vector<std::vector<Bounds>> cases_{1};
};

using Variables = std::set<std::uint32_t>;

struct Test {
  Knowledge holds;
  Knowledge fails;
  Variables reads{};
};

/// Reads the tests of one chart. They can be compared for as long as none of their variables is set.
class Logic {
 public:
  /// With `across_moves`, nothing is learnt from `in()` and `elapsed`.
  Logic(const Program& program, bool across_moves) : program_(program), across_moves_(across_moves) {}

  Test test_of(const Rule& row);

 private:
  struct Value;
  using Spelling = std::array<std::uint64_t, 5>;

  std::uint32_t term(const Spelling& spelling);
  Value stored(Operand operand);
  Value work_out(const Instruction& instruction, const Value& a, const Value& b, const Value& c);
  Test compare(Op op, const Value& a, const Value& b);

  const Program& program_;
  bool across_moves_;
  std::map<Spelling, std::uint32_t> terms_;
};

/// Whether running the row may change one of the variables, or let the game's C++ do as it likes.
bool may_intervene(const Program& program, const Rule& row, const Variables& variables);

}  // namespace stance::detail::checks
