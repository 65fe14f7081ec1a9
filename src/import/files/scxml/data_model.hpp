// Collects the variables (<data>) of an SCXML document, and gives each a type.
#pragma once

#include <string>
#include <unordered_map>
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
  };

  /// Reads every `data`, and looks at every `assign` and `cond`.
  explicit DataModel(const Document& document);

  /// Returns the variables in document order.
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

  void gather(Element element, std::size_t depth);
  void declare(Element element);
  void record_readers(const Expression& expression, std::size_t assignment);
  void propagate_types(std::vector<std::size_t> assignments);
  void infer_from_use(const Expression& expression, Type expected);

  const Document& document_;
  std::vector<Variable> data_;
  std::unordered_map<std::string, std::size_t> indices_;
  std::vector<Assignment> assignments_;
  std::vector<Expression> conditions_;
  std::unordered_map<std::string, std::vector<std::size_t>> readers_;  // the assignments that read each name
};

/// Whether the expression is a comparison or a logical operation.
bool is_test(const Expression& expression);

}  // namespace stance::detail::scxml
