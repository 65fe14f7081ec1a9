// Gives access to an SCXML file as XML: its elements, their attributes and their line numbers.
#pragma once

#include <initializer_list>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.hpp"

namespace stance::detail::scxml {

using Element = pugi::xml_node;

/// Returns the element's name without its namespace prefix.
std::string_view local_name(Element element);
/// Returns the element's name for a message, such as "<state>".
std::string tag_of(Element element);
/// Whether the element is outside the SCXML namespace, as the elements that an editor adds are.
bool is_foreign(Element element);
/// Returns the child elements that are in the SCXML namespace.
std::vector<Element> children_of(Element element);

/// A parsed XML file. It reports errors with the line of their element.
class Document {
 public:
  /// `text` must be UTF-8. No declared entity is expanded, and no other file is opened.
  Document(std::string_view text, Place file, Diagnostics& errors);

  /// Returns the <scxml> element, or null after an error.
  Element root() const { return root_; }
  Diagnostics& errors() const { return errors_; }

  Place place(Element element) const { return place_at(element.offset_debug()); }
  /// Returns the attribute's trimmed value, which is blank if the element has no such attribute.
  Cell attribute(Element element, const char* name) const;
  /// Reports an error for each attribute in `refused`. Warns of other attributes that are not in `read`, of text, and
  /// of foreign children that look like SCXML.
  void check(Element element, std::initializer_list<std::string_view> read,
             std::initializer_list<std::string_view> refused = {}) const;
  /// Reports an element that is in the wrong place, or that Stance does not support.
  void refuse(Element element) const;

 private:
  void check_foreign(Element element) const;
  Place place_at(std::ptrdiff_t offset) const;
  Element find_root(std::string_view text);

  Place file_;
  Diagnostics& errors_;
  std::vector<std::size_t> line_starts_{0};
  pugi::xml_document xml_;
  Element root_;
};

/// Splits the text at white space.
std::vector<std::string_view> words_of(std::string_view text);

}  // namespace stance::detail::scxml
