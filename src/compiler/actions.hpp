// Lowers the actions of a `do` cell. This is where each action gets its meaning.
#pragma once

#include <string_view>
#include <vector>

#include "compiler/expressions.hpp"

namespace stance::detail {

class ActionCompiler {
 public:
  ActionCompiler(CodeBuilder& builder, const Scope& scope)
      : out_(builder), state_(scope.state), part_(scope.part), expressions_(builder, scope) {}

  void compile(const syntax::Action& action);

  // These lower the actions that start with a keyword. `keyword_actions` in actions.cpp lists them.
  void say(const syntax::Action& action);
  void raise(const syntax::Action& action) { mail(Op::raise, action); }
  void send(const syntax::Action& action) { mail(Op::send, action); }
  void cancel(const syntax::Action& action) { mail(Op::cancel, action); }
  void spawn(const syntax::Action& action);
  void remove(const syntax::Action& action);
  void freeze(const syntax::Action& action);

 private:
  // actions.cpp
  void assignment(const syntax::Action& action);
  void call(const syntax::Action& action);
  void fit_arguments(const syntax::Action& action, const CallDraft& bound, std::vector<Typed>& arguments);
  std::vector<Typed> compile_operands(const syntax::Action& action);
  /// Null if the action has no such clause.
  const syntax::Expression* clause(const syntax::Action& action, std::string_view word) const;

  // action_mail.cpp
  void mail(Op op, const syntax::Action& action);
  void choose_readers(const syntax::Expression* group, const syntax::Expression& test, MailTemplate& mail);

  // action_spawning.cpp
  void set_starts(const syntax::Expression& list, const Program& chart, SpawnSite& site);

  CodeBuilder& out_;
  StateIndex state_;
  std::uint32_t part_;
  ExpressionCompiler expressions_;
};

}  // namespace stance::detail
