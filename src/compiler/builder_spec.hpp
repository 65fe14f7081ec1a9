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
  Cell name{};  // may be blank, for the only chart of a draft
  bool uses_sheet = false;
  Bindings bindings{};
  Declarations declarations{};
  std::vector<EventDraft> events{};
  std::vector<ConditionDraft> conditions{};
  std::vector<BuilderRule> rules{};
  std::vector<std::pair<Cell, NameKind>> agents{};
};

/// Returns null if `errors` has any. `sheets` is empty if the spec uses no sheet.
std::shared_ptr<const Program> compile_builder_spec(const std::shared_ptr<const BuilderSpec>& builder_spec,
                                                    const WorldDraft& sheets, Compilation& errors);

/// Builds a chart again on its edited sheet. It reports the edits that no longer fit the game's running C++.
std::shared_ptr<const Program> recompile(const Program& old, const WorldDraft& sheets, Compilation& errors);

}  // namespace stance::detail
