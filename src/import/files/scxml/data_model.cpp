#include "import/files/scxml/data_model.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace stance::detail::scxml {
namespace {

// A bool that meets a number stays as it is, and is refused later.
Type widened(Type type, Type other) {
  return type == Type::unknown || (type == Type::integer && other == Type::real) ? other : type;
}

}  // namespace

bool is_test(const Term& term) {
  return term.kind == Term::Kind::operation && term.text.find_first_of("=!<>&|") != std::string::npos;
}

DataModel::DataModel(const Document& document) : document_(document) {
  gather(document.root(), 0);
  std::vector<std::size_t> every(assignments_.size());
  std::iota(every.rbegin(), every.rend(), 0);
  for (const std::size_t assignment : every) note_readers(assignments_[assignment].value, assignment);
  settle(every);
  // What is never given a value, the game may set.
  for (const Term& condition : conditions_) guess(condition, Type::boolean);
  for (const Assignment& assignment : assignments_)
    guess(assignment.value, find(assignment.location) != nullptr ? find(assignment.location)->type : Type::unknown);
  settle(every);
  for (Data& data : data_) data.type = widened(data.type, Type::integer);
  settle(every);
}

const DataModel::Data* DataModel::find(const std::string& name) const {
  const auto found = places_.find(name);
  return found == places_.end() ? nullptr : &data_[found->second];
}

void DataModel::gather(Element element, std::size_t depth) {
  const std::string_view name = local_name(element);
  if (name == "data") declare(element);
  if (name == "data" || name == "assign") {
    Parsed value = parse_term(element.attribute("expr").value());
    const Cell location = document_.attribute(element, name == "data" ? "id" : "location");
    if (value.fault.empty()) assignments_.push_back({location.text, std::move(value.term)});
  }
  if (Parsed test = parse_term(element.attribute("cond").value()); test.fault.empty())
    conditions_.push_back(std::move(test.term));
  if (depth > 2 * limits::path_depth + 4) return;  // states, and branches within them; anything deeper is refused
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
  if (const Parsed parsed = parse_term(name.text); parsed.term.kind != Term::Kind::variable ||
                                                   parsed.term.text != name.text || is_word ||
                                                   name.text.size() > limits::name_bytes) {
    errors.error(name, "<data> needs an 'id' of letters, digits and '_' that is no word of the language");
  } else if (!places_.emplace(name.text, data_.size()).second) {
    errors.error(name, quoted(name.text) + " is declared twice");
  } else {
    data_.push_back({name, document_.attribute(element, "expr")});
  }
}

void DataModel::note_readers(const Term& term, std::size_t assignment) {
  if (term.kind == Term::Kind::variable) readers_[term.text].push_back(assignment);
  for (const Term& operand : term.operands) note_readers(operand, assignment);
}

// A type only widens, twice at most, so this takes linear time.
void DataModel::settle(std::vector<std::size_t> assignments) {
  while (!assignments.empty()) {
    const Assignment& assignment = assignments_[assignments.back()];
    assignments.pop_back();
    const auto place = places_.find(assignment.location);
    if (place == places_.end()) continue;
    Type& type = data_[place->second].type;
    const Type wider = widened(type, type_of(assignment.value));
    if (std::exchange(type, wider) == wider) continue;
    const std::vector<std::size_t>& readers = readers_[assignment.location];
    assignments.insert(assignments.end(), readers.begin(), readers.end());
  }
}

void DataModel::guess(const Term& term, Type expected) {
  if (const auto place = places_.find(term.text); term.kind == Term::Kind::variable && place != places_.end()) {
    Type& type = data_[place->second].type;
    if (type == Type::unknown) type = expected;
  }
  const bool is_logic = term.is("!", 1) || term.is("&&", 2) || term.is("||", 2);
  for (std::size_t index = 0; index < term.operands.size(); ++index) {
    const Type partner = term.operands.size() == 2 ? type_of(term.operands[1 - index]) : Type::unknown;
    guess(term.operands[index], is_logic || (term.is("?", 3) && index == 0) ? Type::boolean : partner);
  }
}

Type DataModel::type_of(const Term& term) const {
  switch (term.kind) {
    case Term::Kind::integer: return Type::integer;
    case Term::Kind::real: return Type::real;
    case Term::Kind::boolean:
    case Term::Kind::in_state: return Type::boolean;
    case Term::Kind::text: return Type::unknown;
    case Term::Kind::variable: return find(term.text) != nullptr ? find(term.text)->type : Type::unknown;
    case Term::Kind::operation: break;
  }
  if (is_test(term)) return Type::boolean;
  if (term.is("?", 3)) return widened(type_of(term.operands[1]), type_of(term.operands[2]));
  const auto is_real = [&](const Term& operand) { return type_of(operand) == Type::real; };
  return term.text == "/" || std::any_of(term.operands.begin(), term.operands.end(), is_real) ? Type::real
                                                                                              : Type::integer;
}

}  // namespace stance::detail::scxml
