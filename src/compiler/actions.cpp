// Lowers the actions of a `do` cell. This is where each action gets its meaning.
#include <algorithm>

#include "compiler/compile.hpp"
#include "syntax/parser.hpp"

namespace stance::detail {
namespace {

class ActionCompiler {
 public:
  ActionCompiler(CodeBuilder& builder, const Scope& scope)
      : out_(builder), state_(scope.state), expressions_(builder, scope) {}

  void compile(const syntax::Action& action);

  void say(const syntax::Action& action) { out_.add_call(Op::say, {}, compile_operands(action)); }

  // The clauses may stand in any order, but they are worked out in the order `to`, `after`, `with`.
  template <Op op>
  void mail(const syntax::Action& action) {
    const TypedEvents events = action.events.empty() ? TypedEvents{} : check_events(action.events, out_);
    MailTemplate mail{OwnedEvents{events.events}, events.type, out_.cell().place};
    Instruction instruction{.op = op};
    if (const syntax::Expression* to = clause(action, "to"); to != nullptr && is_group(*to)) {
      mail.group = out_.agent_name(to->word);
    } else if (to != nullptr) {
      instruction.a = out_.convert(Type::agent, expressions_.compile(*to)).operand;
    } else if (op == Op::send) {
      instruction.a = out_.compute(Type::agent, {.op = Op::self}).operand;
    }
    if (const syntax::Expression* after = clause(action, "after")) instruction.b = expressions_.time(*after).operand;
    if (const syntax::Expression* with = clause(action, "with")) {
      instruction.c = out_.convert(mail.type, expressions_.compile(*with)).operand;
    }
    instruction.item = append(out_.code().mail_templates, std::move(mail));
    out_.add(instruction);
  }

 private:
  std::vector<Typed> compile_operands(const syntax::Action& action) {
    std::vector<Typed> values;
    values.reserve(action.operands.size());
    for (const syntax::Expression& operand : action.operands) values.push_back(expressions_.compile(operand));
    return values;
  }

  // Null if the action has no such clause.
  const syntax::Expression* clause(const syntax::Action& action, std::string_view word) const {
    const syntax::Expression* found = nullptr;
    for (const syntax::Expression& operand : action.operands) {
      if (!same_name(operand.prefix, word)) continue;
      if (found != nullptr) out_.error(operand.prefix, quoted(operand.prefix) + " is given twice");
      found = &operand;
    }
    return found;
  }

  bool is_group(const syntax::Expression& node) const {
    if (node.kind != syntax::Expression::Kind::name) return false;
    const NameKind* kind = out_.program().world_names->agents.find(node.word);
    return same_name(node.word, "all") || (kind != nullptr && *kind == NameKind::group);
  }

  void assignment(const syntax::Action& action) {
    const std::string_view name = action.word;
    const SlotInfo* variable = out_.program().find_variable(name);
    const char sign = action.sign[0];
    if (variable == nullptr && expressions_.name(name).type != Type::unknown) {
      out_.error(name, quoted(name) + " is not a variable, so it cannot be set");
    }
    if (variable != nullptr && variable->getter && !variable->setter) {
      out_.error(name, quoted(name) + " is bound to a value that can only be read, so it cannot be set");
    }
    const bool divides_int = variable != nullptr && variable->type == Type::integer && sign == '/';
    if (divides_int) {
      out_.error(name, "'/' gives a float, but " + quoted(name) + " is an int; write " + std::string{name} +
                           " = floor(" + std::string{name} + " / ...)");
    }
    const Typed old = variable == nullptr || sign == '=' ? Typed{} : out_.load(*variable, name);
    Typed value = expressions_.compile(action.operands[0]);
    if (variable == nullptr || divides_int) return;
    if (sign != '=') value = expressions_.arithmetic(sign, old, value, action.text);
    if (variable->type == Type::integer && value.type == Type::real && out_.program().source->scxml == nullptr) {
      out_.error(value.text, quoted(name) + " is an int, but is given a float; declare it with the type float, or " +
                                 "use round(), floor() or ceil()");
    } else {
      out_.store(*variable, out_.convert(variable->type, value));
    }
  }

  void call(const syntax::Action& action) {
    std::vector<Typed> arguments = compile_operands(action);
    if (!action.is_complete) return;
    const std::string_view name = action.word;
    const NameTable<CallDraft>& calls = out_.program().calls;
    const CallDraft* bound = calls.find(name);
    if (bound != nullptr) {
      fit_arguments(action, *bound, arguments);
    } else if (out_.program().source->bindings.calls_must_be_bound) {
      out_.error(name, "the call " + quoted(name) + " is not bound" +
                           Suggestion{name}.consider_all(calls.names()).text("; bind it with Builder::call"));
    } else if (same_name(name, "say")) {
      out_.errors().warning(out_.cell(),
                            "say(...) is a call to the game; to speak, write say \"...\" without parentheses");
    }
    out_.add_call(Op::call, name, arguments, {bound != nullptr ? bound->function : Native{}, state_});
  }

  // Converts the arguments to the parameters of the game's function.
  void fit_arguments(const syntax::Action& action, const CallDraft& bound, std::vector<Typed>& arguments) {
    if (arguments.size() != bound.parameters.size()) {
      out_.error(action.text, quoted(action.word) + " is bound to a function that takes " +
                                  counted(bound.parameters.size(), "argument") + ", not " +
                                  std::to_string(arguments.size()));
      return;
    }
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      const NativeType& parameter = bound.parameters[index];
      Typed& argument = arguments[index];
      // An option is passed to text as its name, and to an enum as its number.
      const bool is_option = argument.type >= Type::first_options;
      if (is_option && parameter.is_enum) argument.type = Type::integer;
      if (!is_option || parameter.type != Type::text) argument = out_.convert(parameter.type, argument);
    }
  }

  CodeBuilder& out_;
  StateIndex state_;
  ExpressionCompiler expressions_;
};

// An action that starts with a keyword: how it is written, and the function that lowers it.
struct KeywordAction : syntax::ActionForm {
  void (ActionCompiler::*lower)(const syntax::Action&);
};

constexpr std::array keyword_actions{
    KeywordAction{{"say", KeywordAction::Argument::speech, {}, "';' or a line break before the next action"},
                  &ActionCompiler::say},
    KeywordAction{{"raise",
                   KeywordAction::Argument::events,
                   {"with"},
                   "'with' or the end of the action (only 'send' has 'to' and 'after')"},
                  &ActionCompiler::mail<Op::raise>},
    KeywordAction{{"send",
                   KeywordAction::Argument::events,
                   {"to", "after", "with"},
                   "'to', 'after', 'with' or the end of the action"},
                  &ActionCompiler::mail<Op::send>},
    KeywordAction{{"cancel", KeywordAction::Argument::events, {}, "the end of the action ('cancel' takes only events)"},
                  &ActionCompiler::mail<Op::cancel>},
};

constexpr auto action_forms = [] {
  std::array<const syntax::ActionForm*, keyword_actions.size()> forms{};
  for (std::size_t index = 0; index < forms.size(); ++index) forms[index] = &keyword_actions[index];
  return forms;
}();

void ActionCompiler::compile(const syntax::Action& action) {
  switch (action.kind) {
    case syntax::Action::Kind::error: break;
    case syntax::Action::Kind::assignment: assignment(action); break;
    case syntax::Action::Kind::call: call(action); break;
    case syntax::Action::Kind::keyword: (this->*static_cast<const KeywordAction*>(action.form)->lower)(action); break;
    case syntax::Action::Kind::unknown: {
      if (out_.program().symbols.contains(action.word)) break;
      Suggestion suggestion{action.word};
      for (const KeywordAction& known : keyword_actions) {
        if (action.text != action.word) suggestion.consider(known.keyword);
      }
      const std::string hint = suggestion.text("; a call to the game is written with parentheses, as in play()");
      out_.error(action.word, "unknown action " + quoted(action.word) + hint);
      return;
    }
  }
  if (action.error) expressions_.compile(*action.error);
  out_.release_temporaries();
}

}  // namespace

Range compile_actions(const Unit& unit, const Cell& cell, const Scope& scope) {
  CodeBuilder builder{unit, cell};
  ActionCompiler compiler{builder, scope};
  for (const syntax::Action& action : syntax::parse_actions(cell.text, action_forms)) compiler.compile(action);
  unit.errors.spend(unit.errors.operations, builder.added().count, cell);
  return builder.added();
}

}  // namespace stance::detail
