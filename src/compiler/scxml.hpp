// Lowers what was read from SCXML to the same rules, transitions and instructions that sheets become.
#pragma once

#include <unordered_map>

#include "compiler/code_builder.hpp"
#include "compiler/expressions.hpp"
#include "import/scxml_draft.hpp"

namespace stance::detail {

class ScxmlCompiler {
 public:
  /// Compiles the chart's histories, default entries and `done` events.
  ScxmlCompiler(const ScxmlDraft& chart, Program& program, Compilation& errors);

  /// Compiles a <transition>, an <onentry> or an <onexit>.
  void compile_rule(const RuleDraft& draft, Rule& rule);

 private:
  std::uint32_t add_transition(const TransitionDraft& draft, StateIndex source, Range actions);
  Range compile_content(const std::vector<ContentDraft>& content, StateIndex state, Range fields = {});
  void compile_mail(const Unit& unit, const ContentDraft& step, Op op, const Scope& scope);
  Word key_of_field(const std::string& name, const Place& place);

  const ScxmlDraft& chart_;
  Program& program_;
  Unit unit_;
  std::unordered_map<std::string_view, Target> histories_;  // by id
  std::unordered_map<Word, std::string_view> field_names_;  // by key
};

}  // namespace stance::detail
