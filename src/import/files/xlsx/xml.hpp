// A workbook's XML by local names, since writers differ in prefixes and strict files in namespaces.
#pragma once

#include <cstdint>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>

namespace stance::detail::xlsx {

using Element = pugi::xml_node;

bool is_named(Element element, std::string_view name);
/// Null if there is none.
Element child(Element parent, std::string_view name);
Element next(Element sibling, std::string_view name);

/// Empty if there is none.
std::string_view attribute(Element element, std::string_view name);
std::optional<std::uint64_t> number_attribute(Element element, std::string_view name);
bool flag(Element element, std::string_view name);

/// The text directly in an element.
std::string content(Element element);
/// With escapes such as `_x000D_` undone, and every line end as a line feed.
std::string unescaped(std::string_view text);
/// The runs of a shared or inline string, without its phonetic guides.
std::string rich_text(Element string);

}  // namespace stance::detail::xlsx
