// Lists the actions, and lowers speech, assignments and calls. Mail and spawning have files of their own.
#include "compiler/actions.hpp"

#include <algorithm>

#include "compiler/adapted_natives.hpp"
#include "compiler/compile.hpp"
#include "syntax/parser.hpp"

namespace stance::detail {
namespace {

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
                   "'with' or the end of the action (only 'send' has 'to', 'where' and 'after')"},
                  &ActionCompiler::raise},
    KeywordAction{{"send",
                   KeywordAction::Argument::events,
                   {"to", "where", "after", "with"},
                   "'to', 'where', 'after', 'with' or the end of the action"},
                  &ActionCompiler::send},
    KeywordAction{{"cancel", KeywordAction::Argument::events, {}, "the end of the action ('cancel' takes only events)"},
                  &ActionCompiler::cancel},
    KeywordAction{{"spawn",
                   KeywordAction::Argument::name,
                   {"count", "with"},
                   "'count', 'with' or the end of the action (as in 'spawn grunt count 3 with hp = 10')",
                   "a row of the agents table"},
                  &ActionCompiler::spawn},
    KeywordAction{{"remove",
                   KeywordAction::Argument::expression,
                   {},
                   "the end of the action ('remove' takes only one agent or one whole group)",
                   "'self', another agent or a group"},
                  &ActionCompiler::remove},
    KeywordAction{{"freeze",
                   KeywordAction::Argument::expression,
                   {},
                   "the end of the action ('freeze' takes only a time, and an agent freezes only itself)",
                   "a time such as '4 ticks'"},
                  &ActionCompiler::freeze},
};

constexpr auto action_forms = [] {
  std::array<const syntax::ActionForm*, keyword_actions.size()> forms{};
  for (std::size_t index = 0; index < forms.size(); ++index) forms[index] = &keyword_actions[index];
  return forms;
}();

std::string advice_for_unknown(const syntax::Action& action) {
  const std::string_view otherwise = "; a call to the game is written with parentheses, as in play()";
  if (same_name(action.word, "defer")) return "; 'defer' belongs in the 'to' column";
  if (action.text == action.word) return std::string{otherwise};
  for (const std::string_view word : {"destroy", "delete", "despawn", "kill"}) {
    if (same_name(action.word, word)) return "; did you mean 'remove'?";
  }
  Suggestion suggestion{action.word};
  for (const KeywordAction& known : keyword_actions) suggestion.consider(known.keyword);
  return suggestion.text(otherwise);
}

std::string explain_dotted_target(std::string_view target) {
  const std::string_view head = target.substr(0, target.find('.'));
  const std::string problem = quoted(target) + " cannot be set: ";
  if (same_name(head, "value")) return problem + "a message does not change; copy the field into a variable";
  if (same_name(head, "self")) return problem + "an agent sets its own variables with no dot; leave out 'self.'";
  return problem + "an agent sets only its own variables; send mail to ask another agent to set its own";
}

}  // namespace

void ActionCompiler::compile(const syntax::Action& action) {
  switch (action.kind) {
    case syntax::Action::Kind::error: break;
    case syntax::Action::Kind::assignment: assignment(action); break;
    case syntax::Action::Kind::call: call(action); break;
    case syntax::Action::Kind::keyword: (this->*static_cast<const KeywordAction*>(action.form)->lower)(action); break;
    case syntax::Action::Kind::unknown:
      if (expressions_.find_symbol(action.word) != nullptr || expressions_.is_timescale(action.word)) break;
      out_.error(action.word, "unknown action " + quoted(action.word) + advice_for_unknown(action));
      return;
  }
  if (action.error) expressions_.compile(*action.error);
  out_.release_temporaries();
}

void ActionCompiler::say(const syntax::Action& action) { out_.add_call(Op::say, {}, compile_operands(action)); }

void ActionCompiler::freeze(const syntax::Action& action) {
  if (!action.operands.empty()) out_.add({.op = Op::freeze, .a = expressions_.time(action.operands[0]).operand});
}

std::vector<Typed> ActionCompiler::compile_operands(const syntax::Action& action) {
  std::vector<Typed> values;
  values.reserve(action.operands.size());
  for (const syntax::Expression& operand : action.operands) values.push_back(expressions_.compile(operand));
  return values;
}

const syntax::Expression* ActionCompiler::clause(const syntax::Action& action, std::string_view word) const {
  const syntax::Expression* found = nullptr;
  for (const syntax::Expression& operand : action.operands) {
    if (!same_name(operand.prefix, word)) continue;
    if (found != nullptr) out_.error(operand.prefix, quoted(operand.prefix) + " is given twice");
    found = &operand;
  }
  return found;
}

void ActionCompiler::assignment(const syntax::Action& action) {
  const std::string_view name = action.word;
  const Symbol* symbol = expressions_.find_symbol(name);
  const bool is_shared = symbol != nullptr && symbol->kind == Symbol::Kind::shared;
  const bool is_timescale = expressions_.is_timescale(name);
  const SlotInfo elsewhere{.type = is_shared ? symbol->type : Type::real};
  const SlotInfo* variable = is_shared || is_timescale ? &elsewhere
                             : symbol != nullptr && symbol->kind == Symbol::Kind::variable
                                 ? &out_.program().variables()[symbol->index]
                                 : nullptr;
  const char sign = action.sign[0];
  if (variable == nullptr && name.find('.') != std::string_view::npos && !out_.program().has_exact_names) {
    out_.error(name, explain_dotted_target(name));
  } else if (symbol != nullptr && symbol->kind == Symbol::Kind::formula) {
    out_.error(name, quoted(name) + " is a formula, so it cannot be set; set the variables that it reads");
  } else if (variable == nullptr && expressions_.name(name).type != Type::unknown) {
    out_.error(name, quoted(name) + " is not a variable, so it cannot be set");
  }
  if (variable != nullptr && variable->getter && !variable->setter) {
    out_.error(name, quoted(name) + " is bound to a value that can only be read, so it cannot be set");
  }
  const bool divides_int = variable != nullptr && variable->type == Type::integer && sign == '/';
  if (divides_int) {
    out_.error(name, "'/' gives a float, but " + quoted(name) + " is an int; write " + std::string{name} + " = floor(" +
                         std::string{name} + " / ...)");
  }
  const Typed old = variable == nullptr || sign == '=' ? Typed{} : expressions_.name(name);
  Typed value = expressions_.compile(action.operands[0]);
  if (variable == nullptr || divides_int) return;
  if (sign != '=') value = expressions_.arithmetic(sign, old, value, action.text);
  if (variable->type == Type::integer && value.type == Type::real && out_.program().source->scxml == nullptr) {
    out_.error(value.text, quoted(name) + " is an int, but is given a float; declare it with the type float, or " +
                               "use round(), floor() or ceil()");
  } else if (is_timescale) {
    out_.add({.op = Op::set_timescale, .a = out_.convert(Type::real, value).operand});
  } else if (is_shared) {
    out_.add({.op = Op::set_shared, .a = out_.convert(variable->type, value).operand, .item = symbol->index});
  } else {
    out_.store(*variable, out_.convert(variable->type, value));
  }
}

void ActionCompiler::call(const syntax::Action& action) {
  const std::string_view name = action.word;
  const bool is_keyword = same_name(name, "spawn") || same_name(name, "remove");
  if (is_keyword && !action.operands.empty() && expressions_.is_group(action.operands[0])) {
    out_.error(action.text, fold(name) + "(...) is a call to the game, which cannot take a group; write " +
                                quoted(fold(name) + " " + std::string{action.operands[0].word}) +
                                " without parentheses");
    return;
  }
  std::vector<Typed> arguments = compile_operands(action);
  if (!action.is_complete) return;
  const NameTable<CallDraft>& calls = out_.program().calls;
  const CallDraft* bound = calls.find(name);
  Native function;
  if (bound != nullptr && bound->for_types) {
    function = bound->for_types(arguments.size(), Type::unknown);
  } else if (bound != nullptr) {
    function = bound->function;
    fit_arguments(action, *bound, arguments);
  } else if (out_.program().source->bindings.calls_must_be_bound) {
    out_.error(name, "the call " + quoted(name) + " is not bound" +
                         Suggestion{name}.consider_all(calls.names()).text("; bind it with Builder::call"));
  } else if (same_name(name, "say")) {
    out_.errors().warning(out_.cell(),
                          "say(...) is a call to the game; to speak, write say \"...\" without parentheses");
  }
  out_.add_call(Op::call, name, arguments, {in_part(function, part_), state_});
}

// Converts the arguments to the parameters of the game's function.
void ActionCompiler::fit_arguments(const syntax::Action& action, const CallDraft& bound,
                                   std::vector<Typed>& arguments) {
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

Range compile_actions(const Unit& unit, const Cell& cell, const Scope& scope) {
  CodeBuilder builder{unit, cell};
  ActionCompiler compiler{builder, scope};
  const auto event_has_fields = [&](std::string_view event) {
    const Type* type = unit.program.world_names->type_of(event);
    return type != nullptr && has_fields(*type);
  };
  for (const syntax::Action& action : syntax::parse_actions(cell.text, action_forms, event_has_fields))
    compiler.compile(action);
  unit.errors.spend(unit.errors.operations, builder.added().count, cell);
  return builder.added();
}

}  // namespace stance::detail
