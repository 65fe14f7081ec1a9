// Lowers what follows a dot: a variable or a state of another agent, or a field of a message. Also fills fields.
#include <algorithm>

#include "base/text.hpp"
#include "compiler/expressions.hpp"

namespace stance::detail {

namespace {

std::uint32_t find_field(const FieldList& list, std::string_view name, const CodeBuilder& out) {
  for (std::uint32_t field = 0; field < list.names.size(); ++field) {
    if (same_name(list.names[field], name)) return field;
  }
  std::string known;
  for (const std::string& field : list.names) known += (known.empty() ? "" : ", ") + field;
  out.error(name, "unknown field " + quoted(name) +
                      Suggestion{name}.consider_all(list.names).text("; this event has " + quoted(known)));
  return missing;
}

}  // namespace

Typed ExpressionCompiler::dotted_name(std::string_view text) {
  const std::string_view head = text.substr(0, text.find('.'));
  const std::string_view rest = text.substr(head.size() + 1);
  if (!same_name(head, "value") || !scope_.value || !has_fields(*scope_.value))
    return dots(name(head), rest, text.data());
  const std::string_view first = rest.substr(0, rest.find('.'));
  const Typed value = field(first, text.substr(0, head.size() + 1 + first.size()));
  return first.size() == rest.size() ? value : dots(value, rest.substr(first.size() + 1), text.data());
}

// `first` is where the whole expression starts in the cell.
Typed ExpressionCompiler::dots(Typed agent, std::string_view names, const char* first) {
  for (const std::string_view name : split(names, '.'))
    agent = variable_of(agent, name, {first, name.data() + name.size()});
  return agent;
}

bool ExpressionCompiler::may_look_at_others(std::string_view whole) {
  if (!scope_.constant && !scope_.start) return true;
  out_.error(whole, quoted(whole) + " looks at agents, which a " +
                        (scope_.start || scope_.global ? "start" : "constant") +
                        " may not do; set a variable in an 'enter' row instead");
  return false;
}

Typed ExpressionCompiler::variable_of(const Typed& agent, std::string_view name, std::string_view whole) {
  if (agent.type == Type::unknown || !may_look_at_others(whole)) return {.text = whole};
  if (agent.type != Type::agent) {
    return out_.error(whole, "a dot must follow an agent, but " + quoted(agent.text) + " is " +
                                 out_.describe(agent.type) +
                                 (same_name(agent.text, "value") ? "; give the event fields in the events table" : ""));
  }
  const Catalog::Entry* entry = out_.catalog().variables().find(name);
  if (entry == nullptr) {
    const Symbol* own = out_.program().symbols.find(name);
    if (own != nullptr && own->kind != Symbol::Kind::option)
      return out_.error(name, quoted(name) + " belongs to no one agent; write it without a dot");
    const std::string hint =
        out_.errors().full() ? "" : Suggestion{name}.consider_all(out_.catalog().variables().names()).text();
    return out_.error(name, "no chart has a variable " + quoted(name) + hint);
  }
  const Program& chart = *entry->chart;
  const Type type = entry->symbol.type;
  if (const Program* other = entry->other_chart) {
    return out_.error(name, quoted(name) + " is " + chart.describe(type) + " in the chart " + quoted(chart.name) +
                                ", but " + other->describe(entry->other_type) + " in " + quoted(other->name) +
                                "; give it one type, or rename one of them");
  }
  if (type == Type::unknown)
    return out_.error(
        name, "the type of " + quoted(name) + " is not known; give it a valid one in the chart " + quoted(chart.name));
  const SlotInfo& variable = chart.schema.slots[entry->symbol.index];
  return read_other(
      agent, {Property::Kind::variable, variable.name, out_.import_type(chart, type), hash_name(name), variable.key},
      whole);
}

Typed ExpressionCompiler::state_of(const Typed& agent, std::string_view path, std::string_view whole) {
  if (!may_look_at_others(whole)) return {.text = whole};
  if (!out_.catalog().has_state(path))
    return out_.error(path, "no chart has a state " + quoted(path) +
                                (out_.errors().full() ? "" : out_.catalog().suggest_state(path)));
  return read_other(agent, {Property::Kind::state, std::string{path}, Type::boolean, 0, ~hash_name(path)}, whole);
}

Typed ExpressionCompiler::read_other(const Typed& agent, Property property, std::string_view whole) {
  Code& code = out_.code();
  const Operand who = out_.convert(Type::agent, agent).operand;
  if (out_.added().count > 0 && code.instructions.back().op == Op::named_agent && code.instructions.back().out == who)
    property.agent = code.names[code.instructions.back().item].key;
  property.text = whole.substr(0, limits::name_bytes);
  const Type type = property.type;
  out_.errors().spend(out_.errors().operations, 8,
                      out_.cell());  // A property takes the memory of several instructions.
  return out_.compute(type, {.op = Op::read_other, .a = who, .item = append(code.properties, std::move(property))},
                      whole);
}

Typed ExpressionCompiler::field(std::string_view name, std::string_view whole) {
  const FieldList& list = out_.program().world_names->fields_of(scope_.value.value_or(Type::unknown));
  const std::uint32_t index = find_field(list, name, out_);
  if (index == missing) return {.text = whole};
  const FieldUse use{std::string{whole}, list.tags[index] & ~field_type_bits, list.type(index), false, list.tags};
  return out_.compute(use.type, {.op = Op::field, .item = append(out_.code().fields, use)}, whole);
}

void ExpressionCompiler::for_each_setting(
    const syntax::Expression& list, const std::function<void(std::string_view, const syntax::Expression&)>& visit) {
  NameTable<bool> named;
  for (const syntax::Expression& setting : list.operands) {
    if (setting.kind != syntax::Expression::Kind::setting) {
      compile(setting);
    } else if (named.add(setting.word, true)) {
      visit(setting.word, setting.operands[0]);
    } else {
      out_.error(setting.word, quoted(setting.word) + " is given twice");
    }
  }
}

void ExpressionCompiler::fill_fields(const syntax::Expression* list, MailTemplate& mail) {
  const FieldList& fields = out_.program().world_names->fields_of(mail.type);
  std::vector<Typed> values;
  if (mail.readers != nullptr) {
    for (const Argument& argument : mail.arguments.of(out_.code().arguments))
      values.push_back({argument.type, argument.value});
  }
  const std::size_t first = values.size();
  for (std::size_t field = 0; field < fields.names.size(); ++field) values.push_back({fields.type(field)});
  const auto fill = [&](std::string_view name, const syntax::Expression& node) {
    const std::uint32_t field = find_field(fields, name, out_);
    const Typed value = compile(node);
    if (field != missing) values[first + field].operand = out_.convert(fields.type(field), value).operand;
  };
  if (list != nullptr) for_each_setting(*list, fill);
  mail.field_tags = fields.tags;
  mail.arguments = out_.add_arguments(values);
}

}  // namespace stance::detail
