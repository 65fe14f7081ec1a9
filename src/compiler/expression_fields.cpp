// Reads and fills the fields of a message. The `with` of a spawn is the same kind of list, so it is checked here too.
#include "base/text.hpp"
#include "compiler/expressions.hpp"
#include "syntax/parser.hpp"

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

Typed ExpressionCompiler::field(std::string_view name, std::string_view whole) {
  const FieldList& list = out_.program().world_names->fields_of(scope_.value.value_or(Type::unknown));
  const std::uint32_t index = find_field(list, name, out_);
  if (index == missing) return {.text = whole};
  const FieldUse use{std::string{whole}, list.tags[index] & ~field_type_bits, list.type(index), false, list.tags};
  return out_.compute(use.type, {.op = Op::field, .item = append(out_.code().fields, use)}, whole);
}

void ExpressionCompiler::for_each_setting(const syntax::Expression& list, std::string_view advice,
                                          const SettingVisitor& visit) {
  NameTable<bool> named;
  for (const syntax::Expression& setting : list.operands) {
    if (setting.kind == syntax::Expression::Kind::error) {
      if (!setting.message.empty()) out_.error(setting.word, setting.message + std::string{advice});
    } else if (named.add(setting.word, true)) {
      visit(setting.word, setting.operands[0]);
    } else {
      out_.error(setting.word, quoted(setting.word) + " is given twice");
    }
  }
}

void ExpressionCompiler::fill_fields(const syntax::Expression* list, MailTemplate& mail) {
  const FieldList& fields = out_.program().world_names->fields_of(mail.type);
  std::vector<Typed> values;  // the arguments of the `where`, and then the fields
  if (mail.readers != nullptr) {
    for (const Argument& argument : mail.arguments.of(out_.code().arguments))
      values.push_back({argument.type, argument.value});
  }
  const std::size_t first = values.size();
  for (std::size_t field = 0; field < fields.names.size(); ++field) values.push_back({fields.type(field)});
  const auto fill = [&](std::string_view name, const syntax::Expression& node) {
    const std::uint32_t field = find_field(fields, name, out_);
    const Typed value = setting_value(field == missing ? Type::unknown : fields.type(field), node);
    if (field != missing) values[first + field].operand = value.operand;
  };
  if (list != nullptr) {
    const std::string example = "; list the ones to fill, as in '" + fields.names[0] + " = ...'";
    for_each_setting(*list, "; this event has " + out_.describe(mail.type) + example, fill);
  }
  mail.field_tags = fields.tags;
  mail.arguments = out_.add_arguments(values);
}

Typed ExpressionCompiler::setting_value(Type type, const syntax::Expression& node) {
  // `a = 1 and b = 2` parses as one setting, which only a bool could hold.
  if (node.kind == syntax::Expression::Kind::chain && type != Type::boolean) {
    const syntax::Expression& second = node.operands[1];
    if (same_name(second.prefix, "and") && syntax::count_settings(second.text) > 0)
      return out_.error(second.prefix, "separate the values with ',', not with 'and'");
  }
  return out_.convert(type, compile(node));
}

bool ExpressionCompiler::check_plain_value(std::string_view text, std::span<const Event> events, Type type) {
  const std::size_t settings = syntax::count_settings(text);
  if (settings == 0 || (settings == 1 && type == Type::boolean)) return true;
  if (type == Type::unknown) return false;  // The event has an error of its own.
  out_.error(text, quoted(to_text(events)) + " has no fields, and carries only " + out_.describe(type) +
                       "; write that value without a name, or list fields as the event's type in the events table, "
                       "as in 'amount: int, knock: float'");
  return false;
}

}  // namespace stance::detail
