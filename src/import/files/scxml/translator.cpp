// Writes a parsed ECMAScript expression in the chart language, and makes its implicit conversions explicit.
#include "import/files/scxml/translator.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace stance::detail::scxml {
namespace {

constexpr std::size_t most_fields_read = 64;

std::string bracketed(const Expression& expression, const std::string& text) {
  const bool is_plain = expression.kind != Expression::Kind::operation && text.find(' ') == std::string::npos;
  return is_plain ? text : "(" + text + ")";
}

bool holds_text(const Expression& expression) {
  return expression.kind == Expression::Kind::text ||
         (expression.is("+", 2) && std::any_of(expression.operands.begin(), expression.operands.end(), holds_text));
}

}  // namespace

std::string Translator::fail(std::string error) {
  if (error_.empty()) error_ = std::move(error);
  return "0";
}

std::string Translator::error_in(const ParseResult& parsed) const {
  if (data_.other_model().empty() || suits_any_model(parsed)) return parsed.error;
  return "this expression needs the data model " + quoted(data_.other_model()) +
         ", but Stance reads only the data models 'ecmascript' and 'null'";
}

template <class Write>
Cell Translator::translate(const Cell& source, Write write) {
  error_.clear();
  const ParseResult parsed = parse_expression(source.text);
  if (const std::string error = error_in(parsed); !error.empty()) {
    errors_.error(source, parsed.error_at, error);
    return source;
  }
  Cell cell{write(parsed.expression), source.place};
  if (!error_.empty()) errors_.error(source, error_);
  return cell;
}

Cell Translator::condition(const Cell& source) {
  return translate(source, [&](const Expression& expression) { return as_test(expression); });
}

Cell Translator::value(const Cell& source, Type type) {
  return translate(source, [&](const Expression& expression) {
    std::string text = as_value(expression);
    const Type given = data_.type_of(expression);
    if ((given == Type::boolean) != (type == Type::boolean))
      return fail("this data holds a number in one place and a boolean in another; keep to one");
    if (given == type) return text;
    return expression.kind == Expression::Kind::integer ? text + ".0" : bracketed(expression, text) + " * 1.0";
  });
}

std::optional<FieldDraft> Translator::parameter(const Parameter& source) {
  const ParseResult parsed = parse_expression(source.value.text);
  if (!is_number_or_boolean(parsed)) {
    errors_.warning(source.value,
                    "the event is sent without this value: " +
                        (parsed.error.empty() ? "Stance's events carry only numbers and booleans" : parsed.error));
    return std::nullopt;
  }
  const Type type = data_.type_of(parsed.expression);
  return FieldDraft{source.name, type, value(source.value, type)};
}

std::vector<FieldDraft> Translator::end_event() {
  return std::exchange(fields_, std::nullopt).value_or(std::vector<FieldDraft>{});
}

std::string Translator::as_field(const DataModel::Variable& field) {
  const std::string& name = field.name.text;
  if (!fields_) {
    return fail("Stance reads " + quoted(name) +
                " only in a <transition> that has an 'event'; <assign> it to a <data> there");
  }
  if (!field.is_readable) {
    return fail(quoted(name) + " must be a number in every <send>, or a boolean in every <send>, to be read");
  }
  if (std::any_of(fields_->begin(), fields_->end(), [&](const FieldDraft& read) { return read.name == name; }))
    return name;
  if (fields_->size() == most_fields_read)
    return fail("this transition reads too many fields: the limit is " + std::to_string(most_fields_read));
  fields_->push_back({name, field.type});
  return name;
}

std::optional<std::vector<ContentDraft::Piece>> Translator::speech(const Cell& source) {
  const ParseResult parsed = parse_expression(source.text);
  const std::size_t fields_before = fields_ ? fields_->size() : 0;
  error_ = error_in(parsed);
  std::vector<ContentDraft::Piece> pieces;
  if (error_.empty()) add_pieces(parsed.expression, pieces);
  if (error_.empty()) return pieces;
  if (fields_) fields_->resize(fields_before);
  errors_.warning(source, "this <log> is left out: " + error_);
  return std::nullopt;
}

void Translator::add_pieces(const Expression& expression, std::vector<ContentDraft::Piece>& pieces) {
  if (!holds_text(expression)) return pieces.push_back({as_value(expression), true});
  if (expression.kind == Expression::Kind::text) return pieces.push_back({expression.text});
  for (const Expression& operand : expression.operands) add_pieces(operand, pieces);
}

std::string Translator::as_value(const Expression& expression) {
  switch (expression.kind) {
    case Expression::Kind::text: return fail("Stance's data holds only numbers and booleans, not text");
    case Expression::Kind::variable: {
      if (const DataModel::Variable* data = data_.find(expression.text))
        return data->is_field ? as_field(*data) : expression.text;
      Suggestion suggestion{expression.text};
      for (std::size_t index = 0; index < data_.all().size() && index < 1000; ++index)
        suggestion.consider(data_.all()[index].name.text);
      return fail("unknown name " + quoted(expression.text) + suggestion.text("; declare it with <data>"));
    }
    case Expression::Kind::in_state: {
      const StateIndex::Node* state = states_.find(expression.text);
      if (state == nullptr) return fail(states_.explain_missing(expression.text));
      return state->is_history ? "false" : "in(" + expression.text + ")";
    }
    case Expression::Kind::operation: {
      std::string text = operation(expression);
      return text.size() > limits::cell_bytes ? fail("this expression is too long") : text;
    }
    default: return expression.text;
  }
}

// In a condition, `a && b` only has to be true or false. Elsewhere, ECMAScript would return one of its operands.
std::string Translator::as_test(const Expression& expression) {
  if (expression.is("&&", 2) || expression.is("||", 2)) {
    const auto side = [&](const Expression& operand) {
      const bool is_looser = operand.is("||", 2) && expression.is("&&", 2);
      return is_looser ? "(" + as_test(operand) + ")" : as_test(operand);
    };
    return side(expression.operands[0]) + (expression.is("&&", 2) ? " and " : " or ") + side(expression.operands[1]);
  }
  if (!data_.other_model().empty() && data_.type_of(expression) != Type::boolean)
    return fail("in the data model " + quoted(data_.other_model()) + ", Stance reads only a boolean as a condition");
  return data_.type_of(expression) == Type::boolean ? as_value(expression) : as_value(expression) + " != 0";
}

std::string Translator::as_number(const Expression& expression) {
  return data_.type_of(expression) == Type::boolean ? "if(" + as_value(expression) + ", 1, 0)"
                                                    : bracketed(expression, as_value(expression));
}

std::string Translator::operation(const Expression& expression) {
  const std::vector<Expression>& operands = expression.operands;
  const auto is_boolean = [&](const Expression& operand) { return data_.type_of(operand) == Type::boolean; };
  if (expression.is("!", 1)) return "not " + bracketed(operands[0], as_test(operands[0]));
  if (operands.size() == 1) return (expression.text == "-" ? "-" : "") + as_number(operands[0]);
  if (expression.is("?", 3)) {
    if (is_boolean(operands[1]) != is_boolean(operands[2]))
      return fail("one side of ':' is a number and the other a boolean");
    return "if(" + as_test(operands[0]) + ", " + as_value(operands[1]) + ", " + as_value(operands[2]) + ")";
  }
  if (expression.is("&&", 2) || expression.is("||", 2)) {
    if (!is_boolean(operands[0]) || !is_boolean(operands[1]))
      return fail(quoted(expression.text) + " of numbers is read only as a condition");
    return as_test(expression);
  }
  if (is_test(expression)) return comparison(expression);
  const std::string left = as_number(operands[0]);
  const std::string right = as_number(operands[1]);
  if (expression.text != "%") return left + " " + expression.text + " " + right;
  if (data_.type_of(expression) == Type::real) return fail("'%' takes whole numbers, but this one may get a fraction");
  // In ECMAScript a remainder has the sign of the left side.
  return "sign(" + left + ") * (abs(" + left + ") % abs(" + right + "))";
}

std::string Translator::comparison(const Expression& expression) {
  const Expression& left = expression.operands[0];
  const Expression& right = expression.operands[1];
  const int booleans = (data_.type_of(left) == Type::boolean ? 1 : 0) + (data_.type_of(right) == Type::boolean ? 1 : 0);
  const std::string sign = expression.text.substr(0, 2);
  if (booleans == 2 && (sign == "==" || sign == "!=")) {
    return bracketed(left, as_value(left)) + " " + sign + " " + bracketed(right, as_value(right));
  }
  const std::string loose = as_number(left) + " " + sign + " " + as_number(right);
  return booleans == 1 && expression.text.size() == 3 ? (sign == "==" ? "false" : "true") : loose;
}

}  // namespace stance::detail::scxml
