// The constants, formulas and variables of a chart and of the charts that it uses, after each chart that inherits and
// each `with` has replaced what it repeats.
#pragma once

#include <deque>
#include <string_view>
#include <vector>

#include "compiler/compilation.hpp"
#include "syntax/tree.hpp"

namespace stance::detail {

struct MergedConstant {
  /// An expression, and whose names it sees.
  struct Value {
    const Cell* cell = nullptr;
    const syntax::Expression* setting = nullptr;  // if it is only that part of a `kind` cell
    std::uint32_t layer = 0;
  };

  const Cell* cell = nullptr;  // It holds the name.
  std::string_view name{};
  std::uint32_t part = 0;
  std::uint32_t layer = 0;  // that of the name
  Value value{};
  Value first_value{};  // It gives the type. It has no cell if only a `with` names the constant.
};

/// A variable or a formula.
struct MergedVariable {
  const VariableDraft* draft = nullptr;
  const VariableDraft* first = nullptr;  // It gives the type and the spelling.
  std::uint32_t layer = 0;
  std::uint32_t first_layer = 0;
};

/// It borrows from the chart.
struct MergedDeclarations {
  MergedDeclarations(const ChartDraft& chart, const Declarations& shared, Compilation& errors);

  std::vector<MergedConstant> constants;
  std::vector<MergedVariable> variables;  // by part, without the shared ones
  std::deque<syntax::Expression> settings;
};

}  // namespace stance::detail
