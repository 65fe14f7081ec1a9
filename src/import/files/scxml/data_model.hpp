// A document's data, and the type that each has from its use.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "import/files/scxml/document.hpp"
#include "import/files/scxml/term.hpp"
#include "stance/message.hpp"

namespace stance::detail::scxml {

class DataModel {
 public:
  struct Data {
    Cell name;
    Cell start;
    Type type = Type::unknown;
  };

  /// Reads every `data`, and looks at every `assign` and `cond`.
  explicit DataModel(const Document& document);

  /// In the order of the document.
  const std::vector<Data>& all() const { return data_; }
  /// Null if there is none.
  const Data* find(const std::string& name) const;
  /// Unknown if it holds text, or data of no type.
  Type type_of(const Term& term) const;

 private:
  struct Assignment {
    std::string location;
    Term value;
  };

  void gather(Element element, std::size_t depth);
  void declare(Element element);
  void note_readers(const Term& term, std::size_t assignment);
  void settle(std::vector<std::size_t> assignments);
  void guess(const Term& term, Type expected);

  const Document& document_;
  std::vector<Data> data_;
  std::unordered_map<std::string, std::size_t> places_;
  std::vector<Assignment> assignments_;
  std::vector<Term> conditions_;
  std::unordered_map<std::string, std::vector<std::size_t>> readers_;  // the assignments that read each name
};

bool is_test(const Term& term);

}  // namespace stance::detail::scxml
