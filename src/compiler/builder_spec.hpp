// What a Builder adds to a sheet. A chart keeps it, so that it can be built again when the sheet is edited.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "compiler/compilation.hpp"
#include "ir/program.hpp"

namespace stance::detail {

struct BuilderRule {
  RuleDraft rule;
  bool is_state;  // It came from Builder::state, not from Builder::rule.
};

struct BuilderSpec {
  Cell name{};      // may be blank, for the only chart of a draft
  Cell own_name{};  // from Builder::named, or blank
  bool uses_sheet = false;
  Bindings bindings{};
  Declarations declarations{};
  std::vector<EventDraft> events{};
  std::vector<ConditionDraft> conditions{};
  std::vector<BuilderRule> rules{};
  std::vector<TypeId> classes{};  // of its states
  std::vector<std::pair<Cell, NameKind>> agents{};
};

/// Returns null if `errors` has any. `draft` is null if the spec uses no sheet.
std::shared_ptr<const Program> compile_builder_spec(const std::shared_ptr<const BuilderSpec>& builder_spec,
                                                    const std::shared_ptr<const WorldDraft>& draft,
                                                    Compilation& errors);

/// Builds a chart again on its edited sheet. It reports the edits that no longer fit the game's running C++.
std::shared_ptr<const Program> recompile(const Program& old, const Draft& draft, Compilation& errors);

/// Whether the chart was built from a sheet that the draft has.
bool has_sheet_of(const Draft& draft, const Program& program);

/// Whether two charts add the same rows and the same functions to their sheets. It cannot see what a function captures.
bool have_same_cpp(const Program& a, const Program& b);

}  // namespace stance::detail
