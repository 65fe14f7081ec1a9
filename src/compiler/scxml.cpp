#include "compiler/scxml.hpp"

#include "compiler/compile.hpp"
#include "syntax/parser.hpp"

namespace stance::detail {
namespace {

void compile_log(const Unit& unit, const ContentDraft& step, const Scope& scope) {
  CodeBuilder builder{unit, step.cell};
  std::vector<Typed> pieces;
  for (const ContentDraft::Piece& piece : step.speech) {
    pieces.push_back(piece.is_expression
                         ? ExpressionCompiler{builder, scope}.compile(syntax::parse_expression(piece.text))
                         : builder.text_literal(piece.text));
  }
  builder.add_call(Op::say, {}, pieces);
}

}  // namespace

ScxmlCompiler::ScxmlCompiler(const ScxmlDraft& chart, Program& program, Compilation& errors)
    : chart_(chart), program_(program), unit_{program, program.code, errors} {
  if (errors.exhausted()) return;  // Some states were not declared.
  // The program's first transitions are the defaults of the histories, in this order.
  for (const HistoryDraft& history : chart.histories) {
    histories_.emplace(history.name, Target{.state = program.tree.find(history.state, 0),
                                            .history = history.is_deep ? History::deep : History::shallow,
                                            .fallback = static_cast<std::uint32_t>(histories_.size())});
  }
  for (const HistoryDraft& history : chart.histories) {
    const StateIndex state = histories_.at(history.name).state;
    if (state != missing) add_transition(history.fallback, state, compile_content(history.fallback.content, state));
  }
  for (const InitialDraft& initial : chart.initials) {
    const StateIndex state = initial.state.empty() ? 0 : program.tree.find(initial.state, 0);
    if (state == missing) continue;
    program.states[state].default_entry =
        add_transition(initial.transition, state, compile_content(initial.transition.content, state));
  }
  for (StateIndex state = 1; state < program.tree.size(); ++state) {
    if (program.tree[state].is_leaf()) continue;
    const std::string name = "done.state." + std::string{program.tree[state].name()};
    program.states[state].done_mail =
        append(program.code.mail_templates, {OwnedEvents{std::array{Event{name}}}, Type::unknown});
  }
}

void ScxmlCompiler::compile_rule(const RuleDraft& draft, Rule& rule) {
  const TransitionDraft& transition = *draft.transition;
  if (!transition.events.empty()) {
    EventFilter filter{{size_of(program_.event_sets), size_of(transition.events)}, missing, transition.events};
    for (const std::string& event : transition.events) {
      program_.event_sets.push_back({size_of(program_.event_keys), event.empty() ? 0U : 1U});
      if (event.empty()) continue;
      program_.event_keys.push_back(hash_name(event));
      program_.code.events.add(event, Type::integer);
    }
    add_event_filter(std::move(filter), rule, program_);
  }
  const Range fields{size_of(program_.code.fields), size_of(transition.fields)};
  for (const FieldDraft& field : transition.fields)
    program_.code.fields.push_back(
        {field.name, key_of_field(field.name, draft.on.place), field.type, fields.count == 1});
  if (!draft.guard.blank())
    rule.guard = compile_as(Type::boolean, unit_, draft.guard, {.state = rule.state, .fields = fields});
  if (rule.is_guarded()) program_.conditions.push_back({rule.guard, RuleOutcome::failed});
  rule.actions = compile_content(transition.content, rule.state, fields);
  if (transition.occasion != TransitionDraft::Occasion::transition) {
    rule.phase = transition.occasion == TransitionDraft::Occasion::entry ? Phase::enter : Phase::exit;
    return;
  }
  program_.transitions[add_transition(transition, rule.state, rule.actions)].skips_trail_if_instant =
      rule.phase == Phase::always;
}

// An external transition leaves its source, so its domain is at least the source's parent (W3C SCXML, appendix D).
std::uint32_t ScxmlCompiler::add_transition(const TransitionDraft& draft, StateIndex source, Range actions) {
  Transition transition{.source = source,
                        .other_targets = {size_of(program_.targets), 0},
                        .actions = actions,
                        .lowest_domain = draft.is_internal || source == 0 ? source : program_.tree[source].parent};
  for (const Cell& name : draft.targets) {
    const auto history = histories_.find(name.text);
    const Target target = history != histories_.end() ? history->second : Target{program_.tree.find(name.text, 0)};
    if (target.state == missing) unit_.errors.error(name, "unknown state " + quoted(name.text));
    (&name == draft.targets.data() ? transition.target : program_.targets.emplace_back()) = target;
  }
  transition.other_targets = added_since(transition.other_targets.first, program_.targets);
  return append(program_.transitions, transition);
}

Word ScxmlCompiler::key_of_field(const std::string& name, const Place& place) {
  const auto& [key, first] = *field_names_.emplace(field_key(name), name).first;
  if (first != name)
    unit_.errors.error(place, quoted(name) + " has the same hash as " + quoted(first) + "; rename one");
  return key;
}

void ScxmlCompiler::compile_mail(const Unit& unit, const ContentDraft& step, Op op, const Scope& scope) {
  CodeBuilder builder{unit, step.cell};
  const std::string label = OwnedEvents::label_mark + step.label;
  std::vector<Event> events{Event{step.cell.text}};
  if (!step.label.empty()) events.emplace_back(label);
  if (op != Op::cancel) unit.code.events.add(step.cell.text, Type::integer);
  MailTemplate mail{OwnedEvents{events}, Type::integer, step.cell.place};
  std::vector<Typed> values;
  for (const FieldDraft& field : step.fields) {
    const Typed value = ExpressionCompiler{builder, scope}.compile(syntax::parse_expression(field.value.text));
    values.push_back({value.type, value.operand});
  }
  Instruction instruction{.op = op,
                          .a = op == Op::send ? builder.compute(Type::agent, {.op = Op::self}).operand : Operand{},
                          .b = builder.literal(Type::real, word_of(step.seconds)).operand,
                          .item = size_of(unit.code.mail_templates)};
  if (chart_.sends_one_value(step)) {
    mail.type = values[0].type;
    instruction.c = values[0].operand;
  } else if (!values.empty()) {
    mail.arguments = builder.add_arguments(values);
    for (std::size_t index = 0; index < values.size(); ++index) {
      const FieldDraft& field = step.fields[index];
      mail.field_tags.push_back(field_tag(key_of_field(field.name, field.value.place), values[index].type));
    }
  }
  unit.code.mail_templates.push_back(std::move(mail));
  builder.add(instruction);
}

// Each open <if> keeps the result of its test in a temporary, since the skip before its <else> needs it again.
Range ScxmlCompiler::compile_content(const std::vector<ContentDraft>& content, StateIndex state, Range fields) {
  std::vector<Instruction>& code = unit_.code.instructions;
  const std::uint32_t start = size_of(code);
  const Scope scope{.state = state, .fields = fields};
  std::vector<std::uint32_t> open_skips;  // Their lengths are not known yet.
  const auto close_skip = [&] { code[open_skips.back()].item = size_of(code) - open_skips.back() - 1; };
  for (const ContentDraft& step : content) {
    const Unit unit{program_, unit_.code, unit_.errors, size_of(open_skips)};
    switch (step.kind) {
      case ContentDraft::Kind::action: compile_actions(unit, step.cell, scope); break;
      case ContentDraft::Kind::say: compile_log(unit, step, scope); break;
      case ContentDraft::Kind::raise: compile_mail(unit, step, Op::raise, scope); break;
      case ContentDraft::Kind::send: compile_mail(unit, step, Op::send, scope); break;
      case ContentDraft::Kind::cancel: compile_mail(unit, step, Op::cancel, scope); break;
      case ContentDraft::Kind::when: {
        const Operand test = compile_as(Type::boolean, unit, step.cell, scope).result;
        const Operand kept = CodeBuilder{unit, step.cell}.compute(Type::boolean, {.op = Op::copy, .a = test}).operand;
        open_skips.push_back(append(code, {.op = Op::skip_unless, .a = kept}));
        break;
      }
      case ContentDraft::Kind::otherwise:
        close_skip();
        open_skips.back() = append(code, {.op = Op::skip_if, .a = code[open_skips.back()].a});
        break;
      case ContentDraft::Kind::end:
        close_skip();
        open_skips.pop_back();
        break;
    }
  }
  return added_since(start, code);
}

}  // namespace stance::detail
