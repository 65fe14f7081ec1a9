// Infers the type of each <data> from the values that are assigned to it and from its uses.
#include "import/files/scxml/data_model.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace stance::detail::scxml {
namespace {

// Returns the type that holds both types. A bool and a number have none: the first is kept, and the translator reports
// the error.
Type widened(Type type, Type other) {
  return type == Type::unknown || (type == Type::integer && other == Type::real) ? other : type;
}

}  // namespace

bool is_test(const Expression& expression) {
  return expression.kind == Expression::Kind::operation && expression.text.find_first_of("=!<>&|") != std::string::npos;
}

DataModel::DataModel(const Document& document) : document_(document) {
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
  propagate_types(every);
}

const DataModel::Variable* DataModel::find(const std::string& name) const {
  const auto found = indices_.find(name);
  return found == indices_.end() ? nullptr : &data_[found->second];
}

void DataModel::gather(Element element, std::size_t depth) {
  const std::string_view name = local_name(element);
  if (name == "data") declare(element);
  if (name == "data" || name == "assign") {
    ParseResult value = parse_expression(element.attribute("expr").value());
    const Cell location = document_.attribute(element, name == "data" ? "id" : "location");
    if (value.error.empty()) assignments_.push_back({location.text, std::move(value.expression)});
  }
  if (ParseResult test = parse_expression(element.attribute("cond").value()); test.error.empty())
    conditions_.push_back(std::move(test.expression));
  if (depth > 2 * limits::path_depth + 4) return;  // the depth of states plus branches; more is an error
  for (const Element child : children_of(element)) gather(child, depth + 1);
}

void DataModel::declare(Element element) {
  document_.check(element, {"id", "expr"}, {"src"});
  const Cell name = document_.attribute(element, "id");
  Diagnostics& errors = document_.errors();
  if (!trim(element.text().get()).empty() || !children_of(element).empty()) {
    errors.error(name, "Stance reads a value only from 'expr', and only a number or a boolean");
  }
  const bool is_word = same_name(name.text, "and") || same_name(name.text, "or") || same_name(name.text, "not");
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
