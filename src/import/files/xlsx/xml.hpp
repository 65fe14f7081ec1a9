// Reads a workbook's XML by local names, because programs use different prefixes and strict files other namespaces.
#pragma once

#include <cstdint>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>

namespace stance::detail::xlsx {

using Element = pugi::xml_node;

bool is_named(Element element, std::string_view name);
/// These return the first child, or the next sibling, that has this name. The result is null if there is none.
Element child(Element parent, std::string_view name);
Element next(Element sibling, std::string_view name);

/// Returns empty text if there is no such attribute.
std::string_view attribute(Element element, std::string_view name);
std::optional<std::uint64_t> number_attribute(Element element, std::string_view name);
bool flag(Element element, std::string_view name);

/// Returns the text that is directly inside the element.
std::string content(Element element);
/// Decodes escapes such as `_x000D_`, and turns every line end into a line feed.
std::string unescaped(std::string_view text);
/// Returns the text of a shared or inline string, without its phonetic guides.
std::string rich_text(Element string);

}  // namespace stance::detail::xlsx
