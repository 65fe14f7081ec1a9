// Finds the function of an arithmetic operation.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "ir/code.hpp"
#include "stance/detail/floats.hpp"

namespace stance::detail {

/// `Arithmetic<op>{}(a, b, c)` computes an arithmetic operation.
template <Op op>
struct Arithmetic;

#define STANCE_NAME_ARITHMETIC(name, ...)                                       \
  template <>                                                                   \
  struct Arithmetic<Op::name> {                                                 \
    Word operator()(Word a, Word b, Word c) const { return op::name(a, b, c); } \
  };
STANCE_ARITHMETIC_OPERATIONS(STANCE_NAME_ARITHMETIC)

/// Calls `use` with the function of an arithmetic operation, so that a loop inside `use` is compiled for each one.
template <class Use>
void with_arithmetic(Op op, Use use) {
#define STANCE_USE_ARITHMETIC(name, ...) \
  case Op::name: return use(Arithmetic<Op::name>{});
  switch (op) {
    STANCE_ARITHMETIC_OPERATIONS(STANCE_USE_ARITHMETIC)
    STANCE_OTHER_OPERATIONS(STANCE_CASE_LABEL) fail("this operation is not arithmetic");
  }
}

}  // namespace stance::detail
