// Finds XML elements and attributes by local name, and decodes the text in them.
#include "import/files/xlsx/xml.hpp"

#include <charconv>

#include "base/text.hpp"
#include "import/tables/unicode.hpp"

namespace stance::detail::xlsx {
namespace {

std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

Element first_named(Element from, std::string_view name) {
  while (!from.empty() && !is_named(from, name)) from = from.next_sibling();
  return from;
}

constexpr std::size_t escape_bytes = 7;

// Returns the UTF-16 unit of an escape at the start of the text, if there is one.
std::optional<char32_t> escaped_unit(std::string_view text) {
  if (text.size() < escape_bytes || !text.starts_with("_x") || text[6] != '_') return std::nullopt;
  std::uint16_t unit = 0;
  if (std::from_chars(&text[2], &text[6], unit, 16).ptr != &text[6]) return std::nullopt;
  return unit;
}

char32_t take_escaped(std::string_view& text, char32_t unit) {
  text.remove_prefix(escape_bytes);
  const char32_t low = escaped_unit(text).value_or(0);
  if ((unit & 0xFC00U) != 0xD800 || (low & 0xFC00U) != 0xDC00) return unit;
  text.remove_prefix(escape_bytes);
  return 0x10000 + ((unit & 0x3FFU) << 10U) + (low & 0x3FFU);
}

}  // namespace

bool is_named(Element element, std::string_view name) { return local_name(element.name()) == name; }

Element child(Element parent, std::string_view name) { return first_named(parent.first_child(), name); }

Element next(Element sibling, std::string_view name) { return first_named(sibling.next_sibling(), name); }

std::string_view attribute(Element element, std::string_view name) {
  for (const pugi::xml_attribute candidate : element.attributes()) {
    const std::string_view full_name = candidate.name();
    if (local_name(full_name) == name && !full_name.starts_with("xmlns:")) return candidate.value();
  }
  return {};
}

std::optional<std::uint64_t> number_attribute(Element element, std::string_view name) {
  return whole_number(trim(attribute(element, name)));
}

bool flag(Element element, std::string_view name) {
  const std::string_view value = attribute(element, name);
  return value == "1" || value == "true";
}

std::string content(Element element) {
  std::string text;
  for (const pugi::xml_node piece : element.children()) text += piece.value();
  return text;
}

std::string unescaped(std::string_view text) {
  std::string plain;
  for (bool after_return = false; !text.empty();) {
    if (const std::optional<char32_t> unit = escaped_unit(text)) {
      append_utf8(plain, take_escaped(text, *unit));
    } else {
      plain += text.front();
      text.remove_prefix(1);
    }
    if (after_return && plain.back() == '\n') {
      plain.pop_back();
      after_return = false;
    } else {
      after_return = plain.back() == '\r';
      if (after_return) plain.back() = '\n';
    }
  }
  return plain;
}

std::string rich_text(Element string) {
  std::string text;
  for (const Element piece : string.children()) {
    if (is_named(piece, "t")) text += content(piece);
    if (is_named(piece, "r")) text += content(child(piece, "t"));
  }
  return unescaped(text);
}

}  // namespace stance::detail::xlsx
