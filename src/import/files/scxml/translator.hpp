// Writes ECMAScript as expressions of the chart language that mean the same.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/files/scxml/data_model.hpp"
#include "import/files/scxml/ids.hpp"
#include "import/scxml_draft.hpp"

namespace stance::detail::scxml {

/// After an error, each gives a cell that is of no use.
class Translator {
 public:
  Translator(const DataModel& data, const Ids& ids, Diagnostics& errors) : data_(data), ids_(ids), errors_(errors) {}

  Cell condition(const Cell& source);
  /// For data of this type.
  Cell value(const Cell& source, Type type);
  /// Nothing, after a warning, if it cannot be read.
  std::optional<std::vector<ContentDraft::Piece>> speech(const Cell& source);

 private:
  template <class Write>
  Cell translate(const Cell& source, Write write);
  std::string fail(std::string fault);

  std::string as_it_is(const Term& term);
  std::string as_test(const Term& term);
  std::string as_number(const Term& term);
  std::string operation(const Term& term);
  std::string comparison(const Term& term);
  void add_pieces(const Term& term, std::vector<ContentDraft::Piece>& pieces);

  const DataModel& data_;
  const Ids& ids_;
  Diagnostics& errors_;
  std::string fault_;  // the first of the expression in hand
};

}  // namespace stance::detail::scxml
