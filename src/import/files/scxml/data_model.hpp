// Collects the variables (<data>) of an SCXML document, and gives each a type.
#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "import/files/scxml/document.hpp"
#include "import/files/scxml/expression.hpp"
#include "stance/message.hpp"

namespace stance::detail::scxml {

class DataModel {
 public:
  struct Variable {
    Cell name;
    Cell start;
    Type type = Type::unknown;
    bool is_field = false;  // It is not a <data>, but a value that events carry, such as `_event.data.x`.
    // The rest is only for fields.
    bool is_readable = true;    // No event carries it as text, or as a number in one place and a boolean in another.
    bool may_be_whole = false;  // The document sends it, stores it or takes a remainder of it.
  };

  /// Reads every `data`, and looks at every `assign`, `send` and `cond`. A `data` that Stance cannot read is left out
  /// if nothing uses it.
  explicit DataModel(const Document& document);

  /// Returns the name of the document's data model, or empty text if its expressions are ECMAScript.
  const std::string& other_model() const { return other_model_; }
  /// Whether some <data> is declared inside a state.
  bool has_state_data() const { return has_state_data_; }
  /// Returns the variables and fields in document order.
  const std::vector<Variable>& all() const { return data_; }
  /// Returns null if there is no such variable.
  const Variable* find(const std::string& name) const;
  /// Returns `unknown` if the expression is text, or a variable that has no type.
  Type type_of(const Expression& expression) const;

 private:
  struct Assignment {
    std::string location;
    Expression value;
  };

  void gather_uses(Element element, std::size_t depth);
  void gather_fields(Element send);
  void note_fields(const Expression& expression, bool may_be_whole);
  Variable& field(const std::string& name);
  bool is_ignored(Element data) const;
  void gather(Element element, std::size_t depth);
  void declare(Element element);
  void record_readers(const Expression& expression, std::size_t assignment);
  void propagate_types(std::vector<std::size_t> assignments);
  void infer_from_use(const Expression& expression, Type expected);

  const Document& document_;
  std::string other_model_;
  bool has_state_data_ = false;
  std::unordered_set<std::string_view> used_words_;
  std::vector<Variable> data_;
  std::unordered_map<std::string, std::size_t> indices_;
  std::vector<Assignment> assignments_;
  std::vector<Expression> conditions_;
  std::unordered_map<std::string, std::vector<std::size_t>> readers_;  // the assignments that read each name
};

/// A value that a <send> carries.
struct Parameter {
  std::string name;  // such as "_event.data.x"
  Cell value;
};

/// Returns what the `namelist`, the <param>s and the <content> of a <send> give, in this order.
std::vector<Parameter> parameters_of(Element send, const Document& document);

/// Whether the expression is a comparison or a logical operation.
bool is_test(const Expression& expression);

}  // namespace stance::detail::scxml
