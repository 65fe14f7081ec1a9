// Parses SCXML with pugixml, and checks namespaces, attributes and unsupported elements.
#include "import/files/scxml/document.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace stance::detail::scxml {
namespace {

constexpr std::string_view scxml_namespace = "http://www.w3.org/2005/07/scxml";

constexpr std::array<std::string_view, 19> supported_elements{
    "scxml", "state", "parallel", "final",  "initial", "history", "transition", "onentry", "onexit", "datamodel",
    "data",  "raise", "send",     "cancel", "assign",  "if",      "elseif",     "log",     "param"};

bool is_among(std::string_view word, const auto& words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

// A foreign child of these elements gets its warning when the actions are read.
bool holds_actions(Element element) {
  return is_among(local_name(element), std::array<std::string_view, 4>{"onentry", "onexit", "transition", "if"});
}

// Authors often omit the namespace, so no namespace counts as SCXML's. An undeclared prefix is its own namespace.
std::string_view namespace_of(std::string_view full, Element scope) {
  const std::size_t colon = full.find(':');
  const std::string declaration =
      colon == std::string_view::npos ? "xmlns" : "xmlns:" + std::string{full.substr(0, colon)};
  for (; scope; scope = scope.parent()) {
    if (const pugi::xml_attribute declared = scope.attribute(declaration.c_str()))
      return trim(declared.value()).empty() ? scxml_namespace : trim(declared.value());
  }
  return colon == std::string_view::npos ? scxml_namespace : full.substr(0, colon);
}

}  // namespace

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
    words.push_back(text.substr(0, std::max<std::size_t>(text.find_first_of(" \t\r\n"), 1)));
  }
  return words;
}

Document::Document(std::string_view text, Place file, Diagnostics& errors) : file_(std::move(file)), errors_(errors) {
  for (std::size_t at = 0; at < text.size();) {
    const CodePoint letter = first_code_point(text.substr(at));
    if (!letter.valid || letter.value == 0) {
      errors.error(place_at(static_cast<std::ptrdiff_t>(at)),
                   "this line is not text in the file's encoding; save it as UTF-8");
      return;
    }
    at += letter.bytes;
    if (letter.value == '\n' || (letter.value == '\r' && !text.substr(at).starts_with('\n')))
      line_starts_.push_back(at);
  }
  root_ = find_root(text);
}

Element Document::find_root(std::string_view text) {
  const pugi::xml_parse_result parsed =
      xml_.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_doctype, pugi::encoding_utf8);
  if (!parsed) {
    errors_.error(place_at(parsed.offset), "this is not well-formed XML: " + fold(parsed.description()));
    return {};
  }
  const Element root = xml_.document_element();
  for (const Element node : xml_.children()) {
    if (node.type() == pugi::node_doctype && std::string_view{node.value()}.find('[') != std::string_view::npos) {
      errors_.error(place(node),
                    "entities and other declarations in a DOCTYPE are never read; write their text in place");
      return {};
    }
    if (node.type() == pugi::node_element && node != root)
      errors_.error(place(node), "this element stands outside <scxml>");
  }
  if (local_name(root) == "scxml" && !is_foreign(root)) return root;
  errors_.error(place(root), "the outermost element must be <scxml>, in the namespace " + std::string{scxml_namespace});
  return {};
}

Place Document::place_at(std::ptrdiff_t offset) const {
  const auto next = std::upper_bound(line_starts_.begin(), line_starts_.end(),
                                     static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0)));
  return {file_.file, static_cast<std::uint32_t>(next - line_starts_.begin())};
}

std::string_view local_name(Element element) {
  const std::string_view full = element.name();
  return full.substr(full.find(':') + 1);
}

std::string tag_of(Element element) { return "<" + std::string{local_name(element)} + ">"; }

bool is_foreign(Element element) { return namespace_of(element.name(), element) != scxml_namespace; }

// An editor's own elements are ignored silently. This reports the foreign elements that look like parts of the chart.
void Document::check_foreign(Element element) const {
  const std::string_view space = namespace_of(element.name(), element);
  if (local_name(element) == "include" && (space.ends_with("/XInclude") || space == "xi")) {
    errors_.error(place(element), "Stance never includes another file; write its text in place");
  } else if (is_among(local_name(element), supported_elements) && !holds_actions(element.parent())) {
    errors_.warning({{}, place(element)}, quoted(element.name()) + " is ignored, since it is not in the namespace " +
                                              std::string{scxml_namespace});
  }
}

std::vector<Element> children_of(Element element) {
  std::vector<Element> own;
  for (const Element child : element.children()) {
    if (child.type() == pugi::node_element && !is_foreign(child)) own.push_back(child);
  }
  return own;
}

Cell Document::attribute(Element element, const char* name) const {
  return {std::string{trim(element.attribute(name).value())}, place(element)};
}

void Document::check(Element element, std::initializer_list<std::string_view> read,
                     std::initializer_list<std::string_view> refused) const {
  const std::string tag = tag_of(element);
  std::vector<std::string_view> seen;
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const std::string_view key = attribute.name();
    if (key.find(':') != std::string_view::npos && namespace_of(key, element) == scxml_namespace)
      errors_.error(place(element), "an attribute of SCXML takes no prefix; remove it from " + quoted(key));
    if (key == "xmlns" || key.find(':') != std::string_view::npos || trim(attribute.value()).empty() || errors_.full())
      continue;
    if (is_among(key, refused)) {
      errors_.error(place(element),
                    "Stance cannot run the " + quoted(key) + " of " + tag + ": it needs another file or ECMAScript");
    } else if (is_among(key, seen)) {
      errors_.error(place(element), tag + " has " + quoted(key) + " twice");
    } else if (is_among(key, read)) {
      seen.push_back(key);
    } else if (const std::string guess = Suggestion{key, 1}.consider_all(read).text(); !guess.empty()) {
      errors_.error(place(element), tag + " has no attribute " + quoted(key) + guess);
    } else {
      errors_.warning({{}, place(element)}, "the attribute " + quoted(key) + " of " + tag + " is ignored");
    }
  }
  for (const Element child : element.children()) {
    if (child.type() == pugi::node_element && !errors_.full() && is_foreign(child)) check_foreign(child);
  }
  if (!trim(element.text().get()).empty())
    errors_.warning({{}, place(element)}, "the text inside " + tag + " is ignored");
}

void Document::refuse(Element element) const {
  const std::string_view own = local_name(element);
  const std::string tag = "<" + std::string{own.substr(0, 40)} + ">";
  std::string message;
  if (own == "script" || own == "foreach") {
    message = tag + " needs ECMAScript, which Stance does not run; use <assign> and <if>, or give the state C++";
  } else if (own == "invoke" || own == "finalize") {
    message = "Stance cannot run " + tag + "; nest the states, or run the other chart as an agent of its own";
  } else if (own == "donedata") {
    message = "Stance reads a payload only in <send>, and not in <donedata>; keep the value in a <data>";
  } else if (is_among(own, supported_elements) || own == "else" || own == "content") {
    message = tag + " cannot stand here, inside " + tag_of(element.parent());
  } else {
    message = "unknown element " + tag + Suggestion{own}.consider_all(supported_elements).text();
  }
  errors_.error(place(element), std::move(message));
}

}  // namespace stance::detail::scxml
