// Adds constants, variables and formulas to a program's names, and ties them to what the game has bound.
#pragma once

#include <string_view>
#include <vector>

#include "compiler/compile.hpp"

namespace stance::detail {

class DataDeclarer {
 public:
  /// With `is_globals`, the program is WorldNames::globals.
  DataDeclarer(Program& program, Compilation& errors, bool is_globals = false);

  void add_bindings(const Bindings& bindings);
  void constant(const ConstantDraft& constant);
  void shared_variables();
  void variable(const VariableDraft& draft, const Scope& scope = {.start = true}) {
    add(compile_variable(draft, draft, scope), draft);
  }

  /// `first` is the declaration that `draft` replaces, or `draft` itself.
  SlotInfo compile_variable(const VariableDraft& draft, const VariableDraft& first, const Scope& scope);
  void add(SlotInfo variable, const VariableDraft& draft);

  // These two are in formulas.cpp.
  void formula(const VariableDraft& draft, std::uint32_t layer);
  /// Call it after all formulas.
  void add_functions();

  /// `name` is part of the cell.
  void declare(const Cell& cell, std::string_view name, const Symbol& symbol, std::uint32_t part = 0,
               bool is_function = false);

 private:
  std::string_view noun(Symbol::Kind kind) const;
  Type declared_type(const VariableDraft& draft, const Scope& scope);
  void bind(SlotInfo& variable, const BindingDraft& binding, const Cell& type);
  Type read_type(const Cell& cell, std::string_view text);
  Type option_list(const Cell& cell, const std::vector<std::string_view>& options);

  Program& program_;
  Compilation& errors_;
  Unit unit_;
  bool is_globals_;
  NameTable<const BindingDraft*> bound_;
};

}  // namespace stance::detail
