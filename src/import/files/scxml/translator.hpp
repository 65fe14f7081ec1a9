// Translates ECMAScript expressions into expressions of the chart language that have the same meaning.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/files/scxml/data_model.hpp"
#include "import/files/scxml/state_index.hpp"
#include "import/scxml_draft.hpp"

namespace stance::detail::scxml {

/// After it reports an error, a function of this class returns a cell that must not be compiled.
class Translator {
 public:
  Translator(const DataModel& data, const StateIndex& states, Diagnostics& errors)
      : data_(data), states_(states), errors_(errors) {}

  Cell condition(const Cell& source);
  /// Translates a value that is assigned to a variable of this type.
  Cell value(const Cell& source, Type type);
  /// Translates a value that an event carries. Warns and returns nothing if it is not a number or a boolean.
  std::optional<FieldDraft> parameter(const Parameter& source);
  /// Translates the expression of a <log>. Warns and returns nothing if it is not supported.
  std::optional<std::vector<ContentDraft::Piece>> speech(const Cell& source);

  /// Lets expressions read `_event.data`, until `end_event` returns the fields that they have read.
  void begin_event() { fields_.emplace(); }
  std::vector<FieldDraft> end_event();

 private:
  template <class Write>
  Cell translate(const Cell& source, Write write);
  std::string fail(std::string error);

  std::string error_in(const ParseResult& parsed) const;
  std::string as_field(const DataModel::Variable& field);
  std::string as_value(const Expression& expression);
  std::string as_test(const Expression& expression);
  std::string as_number(const Expression& expression);
  std::string operation(const Expression& expression);
  std::string comparison(const Expression& expression);
  void add_pieces(const Expression& expression, std::vector<ContentDraft::Piece>& pieces);

  const DataModel& data_;
  const StateIndex& states_;
  Diagnostics& errors_;
  std::string error_;  // the first error in the current expression
  std::optional<std::vector<FieldDraft>> fields_;
};

}  // namespace stance::detail::scxml
