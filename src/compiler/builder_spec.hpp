// What a Builder adds to a sheet. A chart keeps it, so that it can be built again when the sheet is edited.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "compiler/compilation.hpp"
#include "ir/program.hpp"

namespace stance::detail {

struct BuilderRule {
  /// The function of the Builder that made it. Each may use short names for the states of those before it.
  enum class Kind : std::uint8_t { use, state, rule };

  RuleDraft rule;
  Kind kind;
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
  /// The charts from C++ that it uses, however indirectly, each after those that it uses itself. Their functions take
  /// this chart's owner, and their own `used` are empty.
  std::vector<BuilderSpec> used{};

  const std::string& chart_name() const { return own_name.blank() ? name.text : own_name.text; }
};

// These two are in used_specs.cpp.

/// Adds a chart and all that it uses to BuilderSpec::used, and returns the chart's name. `sheets` may be null.
std::string add_used_spec(const BuilderSpec& other, const WorldDraft* sheets, Upcast upcast, BuilderSpec& user);
/// The spec with the events, conditions, agents and bindings of those that it uses. Its own come before theirs.
BuilderSpec with_used_names(const BuilderSpec& spec);

/// Returns null if `errors` has any. `draft` is null if the spec uses no sheet.
std::shared_ptr<const Program> compile_builder_spec(const std::shared_ptr<const BuilderSpec>& builder_spec,
                                                    const std::shared_ptr<const WorldDraft>& draft,
                                                    Compilation& errors);

/// Builds a chart again on its edited sheet. It reports the edits that no longer fit the game's running C++.
std::shared_ptr<const Program> recompile(const Program& old, const Draft& draft, Compilation& errors);

/// Whether the chart, or one from C++ that it uses, was built from a sheet that the draft has.
bool has_sheet_of(const Draft& draft, const Program& program);

/// Whether two charts add the same rows and the same functions to their sheets. It cannot see what a function captures.
bool have_same_cpp(const Program& a, const Program& b);

}  // namespace stance::detail
