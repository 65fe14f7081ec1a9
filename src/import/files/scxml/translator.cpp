#include "import/files/scxml/translator.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace stance::detail::scxml {
namespace {

std::string bracketed(const Term& term, const std::string& text) {
  const bool is_plain = term.kind != Term::Kind::operation && text.find(' ') == std::string::npos;
  return is_plain ? text : "(" + text + ")";
}

bool holds_text(const Term& term) {
  return term.kind == Term::Kind::text ||
         (term.is("+", 2) && std::any_of(term.operands.begin(), term.operands.end(), holds_text));
}

}  // namespace

std::string Translator::fail(std::string fault) {
  if (fault_.empty()) fault_ = std::move(fault);
  return "0";
}

template <class Write>
Cell Translator::translate(const Cell& source, Write write) {
  fault_.clear();
  const Parsed parsed = parse_term(source.text);
  if (!parsed.fault.empty()) {
    errors_.error(source, parsed.at_fault, parsed.fault);
    return source;
  }
  Cell cell{write(parsed.term), source.place};
  if (!fault_.empty()) errors_.error(source, fault_);
  return cell;
}

Cell Translator::condition(const Cell& source) {
  return translate(source, [&](const Term& term) { return as_test(term); });
}

Cell Translator::value(const Cell& source, Type type) {
  return translate(source, [&](const Term& term) {
    std::string text = as_it_is(term);
    const Type given = data_.type_of(term);
    if ((given == Type::boolean) != (type == Type::boolean))
      return fail("this data holds a number in one place and a boolean in another; keep to one");
    if (given == type) return text;
    return term.kind == Term::Kind::integer ? text + ".0" : bracketed(term, text) + " * 1.0";
  });
}

std::optional<std::vector<ContentDraft::Piece>> Translator::speech(const Cell& source) {
  const Parsed parsed = parse_term(source.text);
  fault_ = parsed.fault;
  std::vector<ContentDraft::Piece> pieces;
  if (fault_.empty()) add_pieces(parsed.term, pieces);
  if (fault_.empty()) return pieces;
  errors_.warning(source, "this <log> is left out: " + fault_);
  return std::nullopt;
}

void Translator::add_pieces(const Term& term, std::vector<ContentDraft::Piece>& pieces) {
  if (!holds_text(term)) return pieces.push_back({as_it_is(term), true});
  if (term.kind == Term::Kind::text) return pieces.push_back({term.text});
  for (const Term& operand : term.operands) add_pieces(operand, pieces);
}

std::string Translator::as_it_is(const Term& term) {
  switch (term.kind) {
    case Term::Kind::text: return fail("Stance's data holds only numbers and booleans, not text");
    case Term::Kind::variable: {
      if (data_.find(term.text) != nullptr) return term.text;
      Suggestion suggestion{term.text};
      for (std::size_t index = 0; index < data_.all().size() && index < 1000; ++index)
        suggestion.consider(data_.all()[index].name.text);
      return fail("unknown name " + quoted(term.text) + suggestion.text("; declare it with <data>"));
    }
    case Term::Kind::in_state: {
      const Ids::Node* state = ids_.find(term.text);
      if (state == nullptr) return fail(ids_.explain_missing(term.text));
      return state->is_history ? "false" : "in(" + term.text + ")";
    }
    case Term::Kind::operation: {
      std::string text = operation(term);
      return text.size() > limits::cell_bytes ? fail("this expression is too long") : text;
    }
    default: return term.text;
  }
}

// Here `a && b` need only be true or false. Elsewhere ECMAScript would make it one of its operands.
std::string Translator::as_test(const Term& term) {
  if (term.is("&&", 2) || term.is("||", 2)) {
    const auto side = [&](const Term& operand) {
      const bool is_looser = operand.is("||", 2) && term.is("&&", 2);
      return is_looser ? "(" + as_test(operand) + ")" : as_test(operand);
    };
    return side(term.operands[0]) + (term.is("&&", 2) ? " and " : " or ") + side(term.operands[1]);
  }
  return data_.type_of(term) == Type::boolean ? as_it_is(term) : as_it_is(term) + " != 0";
}

std::string Translator::as_number(const Term& term) {
  return data_.type_of(term) == Type::boolean ? "if(" + as_it_is(term) + ", 1, 0)" : bracketed(term, as_it_is(term));
}

std::string Translator::operation(const Term& term) {
  const std::vector<Term>& operands = term.operands;
  const auto is_boolean = [&](const Term& operand) { return data_.type_of(operand) == Type::boolean; };
  if (term.is("!", 1)) return "not " + bracketed(operands[0], as_test(operands[0]));
  if (operands.size() == 1) return (term.text == "-" ? "-" : "") + as_number(operands[0]);
  if (term.is("?", 3)) {
    if (is_boolean(operands[1]) != is_boolean(operands[2]))
      return fail("one side of ':' is a number and the other a boolean");
    return "if(" + as_test(operands[0]) + ", " + as_it_is(operands[1]) + ", " + as_it_is(operands[2]) + ")";
  }
  if (term.is("&&", 2) || term.is("||", 2)) {
    if (!is_boolean(operands[0]) || !is_boolean(operands[1]))
      return fail(quoted(term.text) + " of numbers is read only as a condition");
    return as_test(term);
  }
  if (is_test(term)) return comparison(term);
  const std::string left = as_number(operands[0]);
  const std::string right = as_number(operands[1]);
  if (term.text != "%") return left + " " + term.text + " " + right;
  if (data_.type_of(term) == Type::real) return fail("'%' takes whole numbers, but this one may get a fraction");
  // In ECMAScript a remainder has the sign of the left side.
  return "sign(" + left + ") * (abs(" + left + ") % abs(" + right + "))";
}

std::string Translator::comparison(const Term& term) {
  const Term& left = term.operands[0];
  const Term& right = term.operands[1];
  const int booleans = (data_.type_of(left) == Type::boolean ? 1 : 0) + (data_.type_of(right) == Type::boolean ? 1 : 0);
  const std::string sign = term.text.substr(0, 2);
  if (booleans == 2 && (sign == "==" || sign == "!=")) {
    return bracketed(left, as_it_is(left)) + " " + sign + " " + bracketed(right, as_it_is(right));
  }
  const std::string loose = as_number(left) + " " + sign + " " + as_number(right);
  return booleans == 1 && term.text.size() == 3 ? (sign == "==" ? "false" : "true") : loose;
}

}  // namespace stance::detail::scxml
