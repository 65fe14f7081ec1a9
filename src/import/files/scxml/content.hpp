// Reads executable content: what stands inside <onentry>, <onexit> and <transition>.
#pragma once

#include <string>
#include <vector>

#include "import/files/scxml/translator.hpp"

namespace stance::detail::scxml {

class ContentReader {
 public:
  ContentReader(const Document& document, const DataModel& data, Translator& translator)
      : document_(document), errors_(document.errors()), data_(data), translator_(translator) {}

  std::vector<ContentDraft> read(Element block);

 private:
  void add(Element element, std::size_t depth);
  void warn_of_foreign(Element block) const;
  void add_branches(Element element, std::size_t depth);
  void add_test(Element element);
  void add_assignment(Element element);
  void add_log(Element element);
  void add_send(Element element);
  /// An attribute, or its twin that ends in `expr` and holds a constant.
  Cell constant(Element element, const std::string& name) const;
  Cell event_of(Element element) const;

  const Document& document_;
  Diagnostics& errors_;
  const DataModel& data_;
  Translator& translator_;
  std::vector<ContentDraft> steps_;
};

/// As a `do` cell would have them, for people to read.
std::string describe(const std::vector<ContentDraft>& steps);

}  // namespace stance::detail::scxml
