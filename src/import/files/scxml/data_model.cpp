// Infers the type of each <data> from the values that are assigned to it and from its uses.
#include "import/files/scxml/data_model.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "import/scxml_draft.hpp"

namespace stance::detail::scxml {
namespace {

constexpr std::size_t deepest_element = 2 * limits::path_depth + 4;  // states plus branches; more is an error

// Returns the type that holds both types. A bool and a number have none: the first is kept, and the translator reports
// the error.
Type widened(Type type, Type other) {
  return type == Type::unknown || (type == Type::integer && other == Type::real) ? other : type;
}

}  // namespace

bool is_test(const Expression& expression) {
  return expression.kind == Expression::Kind::operation && expression.text.find_first_of("=!<>&|") != std::string::npos;
}

std::vector<Parameter> parameters_of(Element send, const Document& document) {
  std::vector<Parameter> parameters;
  const std::string prefix = std::string{event_data} + ".";
  const Cell names = document.attribute(send, "namelist");
  for (const std::string_view name : words_of(names.text))
    parameters.push_back({prefix + std::string{name}, {std::string{name}, names.place}});
  for (const Element child : children_of(send)) {
    Cell value = document.attribute(child, "expr");
    if (local_name(child) == "param") {
      parameters.push_back({prefix + document.attribute(child, "name").text,
                            value.blank() ? document.attribute(child, "location") : value});
    } else if (local_name(child) == "content") {
      // Text inside <content> is a number or a boolean if it looks like one. It never names a <data>.
      const std::string_view text = trim(child.text().get());
      if (value.blank()) value.text = suits_any_model(parse_expression(text)) ? text : "''";
      parameters.push_back({std::string{event_data}, std::move(value)});
    }
  }
  return parameters;
}

DataModel::DataModel(const Document& document) : document_(document) {
  const Cell model = document.attribute(document.root(), "datamodel");
  if (!same_name(model.text, "ecmascript") && model.text != "null") other_model_ = model.text;
  gather_uses(document.root(), 0);
  gather(document.root(), 0);
  std::vector<std::size_t> every(assignments_.size());
  std::iota(every.rbegin(), every.rend(), 0);
  for (const std::size_t assignment : every) record_readers(assignments_[assignment].value, assignment);
  propagate_types(every);
  // The game may set a variable that the document never assigns. Its type is inferred from how it is used.
  for (const Expression& condition : conditions_) infer_from_use(condition, Type::boolean);
  for (const Assignment& assignment : assignments_)
    infer_from_use(assignment.value,
                   find(assignment.location) != nullptr ? find(assignment.location)->type : Type::unknown);
  propagate_types(every);
  for (Variable& data : data_) data.type = widened(data.type, Type::integer);
  // The game may send a fraction, so a field that is only tested is a float.
  for (Variable& data : data_) {
    if (data.is_field && !data.may_be_whole) data.type = widened(data.type, Type::real);
  }
  propagate_types(every);
  for (const Assignment& assignment : assignments_) {
    const Variable* target = find(assignment.location);
    if (target != nullptr && target->is_field &&
        (target->type == Type::boolean) != (type_of(assignment.value) == Type::boolean))
      field(assignment.location).is_readable = false;
  }
}

const DataModel::Variable* DataModel::find(const std::string& name) const {
  const auto found = indices_.find(name);
  return found == indices_.end() ? nullptr : &data_[found->second];
}

void DataModel::gather(Element element, std::size_t depth) {
  const std::string_view name = local_name(element);
  if (name == "data" && is_ignored(element)) return;
  if (name == "data") declare(element);
  has_state_data_ = has_state_data_ || (name == "data" && depth > 2);
  if (name == "data" || name == "assign") {
    ParseResult value = parse_expression(element.attribute("expr").value());
    const Cell location = document_.attribute(element, name == "data" ? "id" : "location");
    if (value.error.empty()) assignments_.push_back({location.text, std::move(value.expression)});
  }
  if (ParseResult test = parse_expression(element.attribute("cond").value()); test.error.empty())
    conditions_.push_back(std::move(test.expression));
  if (name == "send") gather_fields(element);
  for (const char* key : {"cond", "expr"}) {
    if (const ParseResult read = parse_expression(element.attribute(key).value()); read.error.empty())
      note_fields(read.expression, name == "assign");
  }
  if (depth > deepest_element) return;
  for (const Element child : children_of(element)) gather(child, depth + 1);
}

// A <log> is no use, because it is left out if it cannot be read.
void DataModel::gather_uses(Element element, std::size_t depth) {
  if (local_name(element) == "log") return;
  for (const char* key : {"cond", "expr", "location", "namelist"}) {
    for (std::string_view rest = element.attribute(key).value(); !rest.empty();) {
      const std::size_t length = word_length(rest);
      if (length > 0) used_words_.insert(rest.substr(0, length));
      rest.remove_prefix(std::max<std::size_t>(length, 1));
    }
  }
  if (depth > deepest_element) return;
  for (const Element child : children_of(element)) gather_uses(child, depth + 1);
}

bool DataModel::is_ignored(Element data) const {
  const Cell id = document_.attribute(data, "id");
  if (id.blank() || used_words_.contains(id.text)) return false;
  if (!document_.attribute(data, "src").blank() || data.first_child()) return true;
  const Cell start = document_.attribute(data, "expr");
  const ParseResult parsed = parse_expression(start.text);
  return !start.blank() && (!is_number_or_boolean(parsed) || (!other_model_.empty() && !suits_any_model(parsed)));
}

DataModel::Variable& DataModel::field(const std::string& name) {
  const auto [place, is_new] = indices_.emplace(name, data_.size());
  if (is_new) data_.push_back({.name = {name}, .start = {}, .is_field = true});
  return data_[place->second];
}

void DataModel::gather_fields(Element send) {
  for (const Parameter& parameter : parameters_of(send, document_)) {
    ParseResult value = parse_expression(parameter.value.text);
    field(parameter.name).may_be_whole = true;
    if (is_number_or_boolean(value)) {
      assignments_.push_back({parameter.name, std::move(value.expression)});
    } else {
      field(parameter.name).is_readable = false;
    }
  }
}

void DataModel::note_fields(const Expression& expression, bool may_be_whole) {
  if (expression.kind == Expression::Kind::variable && expression.text.starts_with(event_data))
    field(expression.text).may_be_whole |= may_be_whole;
  for (const Expression& operand : expression.operands) note_fields(operand, may_be_whole || expression.is("%", 2));
}

void DataModel::declare(Element element) {
  document_.check(element, {"id", "expr"}, {"src"});
  const Cell name = document_.attribute(element, "id");
  Diagnostics& errors = document_.errors();
  if (!trim(element.text().get()).empty() || !children_of(element).empty()) {
    errors.error(name, "Stance reads a value only from 'expr', and only a number or a boolean");
  }
  const bool is_word = same_name(name.text, "and") || same_name(name.text, "or") || same_name(name.text, "not") ||
                       name.text.starts_with(event_data);
  if (const ParseResult parsed = parse_expression(name.text); parsed.expression.kind != Expression::Kind::variable ||
                                                              parsed.expression.text != name.text || is_word ||
                                                              name.text.size() > limits::name_bytes) {
    errors.error(name, "<data> needs an 'id' of letters, digits and '_' that is no word of the language");
  } else if (!indices_.emplace(name.text, data_.size()).second) {
    errors.error(name, quoted(name.text) + " is declared twice");
  } else {
    data_.push_back({name, document_.attribute(element, "expr")});
  }
}

void DataModel::record_readers(const Expression& expression, std::size_t assignment) {
  if (expression.kind == Expression::Kind::variable) readers_[expression.text].push_back(assignment);
  for (const Expression& operand : expression.operands) record_readers(operand, assignment);
}

// Widens types until none changes. Each type widens at most twice, so this takes linear time.
void DataModel::propagate_types(std::vector<std::size_t> assignments) {
  while (!assignments.empty()) {
    const Assignment& assignment = assignments_[assignments.back()];
    assignments.pop_back();
    const auto place = indices_.find(assignment.location);
    if (place == indices_.end()) continue;
    Type& type = data_[place->second].type;
    const Type wider = widened(type, type_of(assignment.value));
    if (std::exchange(type, wider) == wider) continue;
    const std::vector<std::size_t>& readers = readers_[assignment.location];
    assignments.insert(assignments.end(), readers.begin(), readers.end());
  }
}

void DataModel::infer_from_use(const Expression& expression, Type expected) {
  if (const auto place = indices_.find(expression.text);
      expression.kind == Expression::Kind::variable && place != indices_.end()) {
    Type& type = data_[place->second].type;
    if (type == Type::unknown) type = expected;
  }
  const bool is_logic = expression.is("!", 1) || expression.is("&&", 2) || expression.is("||", 2);
  for (std::size_t index = 0; index < expression.operands.size(); ++index) {
    const Type partner = expression.operands.size() == 2 ? type_of(expression.operands[1 - index]) : Type::unknown;
    infer_from_use(expression.operands[index],
                   is_logic || (expression.is("?", 3) && index == 0) ? Type::boolean : partner);
  }
}

Type DataModel::type_of(const Expression& expression) const {
  switch (expression.kind) {
    case Expression::Kind::integer: return Type::integer;
    case Expression::Kind::real: return Type::real;
    case Expression::Kind::boolean:
    case Expression::Kind::in_state: return Type::boolean;
    case Expression::Kind::text: return Type::unknown;
    case Expression::Kind::variable:
      return find(expression.text) != nullptr ? find(expression.text)->type : Type::unknown;
    case Expression::Kind::operation: break;
  }
  if (is_test(expression)) return Type::boolean;
  if (expression.is("?", 3)) return widened(type_of(expression.operands[1]), type_of(expression.operands[2]));
  const auto is_real = [&](const Expression& operand) { return type_of(operand) == Type::real; };
  return expression.text == "/" || std::any_of(expression.operands.begin(), expression.operands.end(), is_real)
             ? Type::real
             : Type::integer;
}

}  // namespace stance::detail::scxml
