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

  // The clauses may stand in any order, but they are worked out in the order `to`, `where`, `after`, `with`.
  template <Op op>
  void mail(const syntax::Action& action) {
    const TypedEvents events = action.events.empty() ? TypedEvents{} : check_events(action.events, out_);
    MailTemplate mail{OwnedEvents{events.events}, events.type, out_.cell().place};
    Instruction instruction{.op = op};
    if (const syntax::Expression* to = clause(action, "to"); to != nullptr && expressions_.is_group(*to)) {
      mail.group = out_.agent_name(to->word);
    } else if (to != nullptr) {
      instruction.a = out_.convert(Type::agent, expressions_.compile(*to)).operand;
    } else if (op == Op::send) {
      instruction.a = out_.compute(Type::agent, {.op = Op::self}).operand;
    }
    if (const syntax::Expression* test = clause(action, "where")) choose_readers(action, *test, mail);
    if (const syntax::Expression* after = clause(action, "after")) instruction.b = expressions_.time(*after).operand;
    if (const syntax::Expression* with = clause(action, "with"); has_fields(mail.type)) {
      expressions_.fill_fields(with, mail);
    } else if (with != nullptr) {
      instruction.c = out_.convert(mail.type, expressions_.compile(*with)).operand;
    }
    instruction.item = append(out_.code().mail_templates, std::move(mail));
    out_.add(instruction);
  }

  void spawn(const syntax::Action& action) {
    if (action.operands.empty()) return;
    const std::string_view row = action.operands[0].word;
    out_.require_world(action.word, quoted(action.word));
    SpawnSite site{.row = out_.agent_name(row), .origin = out_.cell().place};
    const Program* chart = chart_of_row(row);
    const syntax::Expression* count = clause(action, "count");
    const Typed how_many =
        count == nullptr ? out_.literal(Type::integer, 1) : out_.convert(Type::integer, expressions_.compile(*count));
    if (const syntax::Expression* with = clause(action, "with"); with != nullptr && chart != nullptr)
      set_starts(*with, *chart, site);
    const auto shared = std::make_shared<const SpawnSite>(std::move(site));
    out_.add({.op = Op::spawn, .a = how_many.operand, .item = append(out_.code().spawn_sites, shared)});
  }

  void remove(const syntax::Action& action) {
    const syntax::Expression& who = action.operands[0];
    out_.require_world(action.word, quoted(action.word));
    if (expressions_.is_group(who)) {
      out_.add({.op = Op::remove_group, .item = append(out_.code().names, out_.agent_name(who.word))});
    } else {
      out_.add({.op = Op::remove, .a = out_.convert(Type::agent, expressions_.compile(who)).operand});
    }
  }

 private:
  void choose_readers(const syntax::Action& action, const syntax::Expression& test, MailTemplate& mail) {
    const syntax::Expression* group = &test == action.operands.data() ? nullptr : &test - 1;
    if (group == nullptr || !same_name(group->prefix, "to")) {
      out_.error(test.prefix, "'where' must directly follow the group, as in 'send Alarm to guards where it.hp > 0'");
      return;
    }
    out_.require_world(test.prefix, quoted(test.prefix));
    const std::string_view whole{group->text.data(), test.text.data() + test.text.size()};
    mail.readers = expressions_.query(Query::Kind::list, *group, &test, nullptr, whole);
    if (mail.readers != nullptr) mail.arguments = mail.readers->arguments;
  }

  // Null after an error, or if the row's own error is reported elsewhere.
  const Program* chart_of_row(std::string_view row) const {
    const WorldNames& names = *out_.program().world_names;
    if (const std::string* chart = names.counted_rows.find(row)) {
      const Program* const* found = out_.catalog().charts().find(*chart);
      if (found == nullptr)
        out_.error(row, "the chart " + quoted(*chart) + " of the row " + quoted(row) + " is not known here");
      return found == nullptr ? nullptr : *found;
    }
    const NameKind* kind = names.agents.find(row);
    if (kind != nullptr && *kind == NameKind::agent) {
      out_.error(row,
                 quoted(row) + " is one agent; to spawn it, give its row of the agents table a count, which may be 0");
    } else {
      const std::string hint = out_.errors().full() ? ""
                                                    : Suggestion{row}
                                                          .consider_all(names.counted_rows.names())
                                                          .text("; add a row with a count, which may be 0");
      out_.error(row, "the agents table has no row " + quoted(row) + hint);
    }
    return nullptr;
  }

  // The spawn itself runs this code, once for each newcomer. So a skip passes over it.
  void set_starts(const syntax::Expression& list, const Program& chart, SpawnSite& site) {
    const std::uint32_t skip = append(out_.code().instructions, {.op = Op::skip_if, .a = literal_true});
    std::vector<Typed> values;
    expressions_.for_each_setting(list, [&](std::string_view name, const syntax::Expression& node) {
      const Typed value = expressions_.compile(node);
      if (const SlotInfo* variable = chart.find_variable(Name{name})) {
        values.push_back(out_.convert(out_.import_type(chart, variable->type), value));
        site.variables.push_back(
            {Property::Kind::variable, variable->name, variable->type, hash_name(name), variable->key});
        return;
      }
      Suggestion suggestion{name};
      for (const SlotInfo& known : chart.variables()) suggestion.consider(known.name);
      out_.error(name, quoted(name) + " is not a variable of the chart " + quoted(chart.name) + suggestion.text());
    });
    site.value_code = added_since(skip + 1, out_.code().instructions);
    site.arguments = out_.add_arguments(values);
    out_.code().instructions[skip].item = site.value_code.count;
  }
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

  void assignment(const syntax::Action& action) {
    const std::string_view name = action.word;
    const Symbol* symbol = out_.program().symbols.find(name);
    const bool is_shared = symbol != nullptr && symbol->kind == Symbol::Kind::shared;
    const SlotInfo shared{.type = is_shared ? symbol->type : Type::unknown};
    const SlotInfo* variable = is_shared ? &shared : out_.program().find_variable(Name{name});
    const char sign = action.sign[0];
    if (variable == nullptr && expressions_.name(name).type != Type::unknown) {
      const bool is_others = name.find('.') != std::string_view::npos && !same_name(name.substr(0, 6), "value.");
      out_.error(
          name,
          quoted(name) +
              (is_others ? " cannot be set: an agent sets only its own variables, with no dot; send mail to ask another"
                         : " is not a variable, so it cannot be set"));
    }
    if (variable != nullptr && variable->getter && !variable->setter) {
      out_.error(name, quoted(name) + " is bound to a value that can only be read, so it cannot be set");
    }
    const bool divides_int = variable != nullptr && variable->type == Type::integer && sign == '/';
    if (divides_int) {
      out_.error(name, "'/' gives a float, but " + quoted(name) + " is an int; write " + std::string{name} +
                           " = floor(" + std::string{name} + " / ...)");
    }
    const Typed old = variable == nullptr || sign == '=' ? Typed{} : expressions_.name(name);
    Typed value = expressions_.compile(action.operands[0]);
    if (variable == nullptr || divides_int) return;
    if (sign != '=') value = expressions_.arithmetic(sign, old, value, action.text);
    if (variable->type == Type::integer && value.type == Type::real && out_.program().source->scxml == nullptr) {
      out_.error(value.text, quoted(name) + " is an int, but is given a float; declare it with the type float, or " +
                                 "use round(), floor() or ceil()");
    } else if (is_shared) {
      out_.add({.op = Op::set_shared, .a = out_.convert(variable->type, value).operand, .item = symbol->index});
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
                   {"to", "where", "after", "with"},
                   "'to', 'after', 'with' or the end of the action"},
                  &ActionCompiler::mail<Op::send>},
    KeywordAction{{"cancel", KeywordAction::Argument::events, {}, "the end of the action ('cancel' takes only events)"},
                  &ActionCompiler::mail<Op::cancel>},
    KeywordAction{
        {"spawn", KeywordAction::Argument::name, {"count", "with"}, "'count', 'with' or the end of the action"},
        &ActionCompiler::spawn},
    KeywordAction{{"remove", KeywordAction::Argument::expression}, &ActionCompiler::remove},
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
