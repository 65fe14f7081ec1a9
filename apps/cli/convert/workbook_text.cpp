// Knows what Excel and XML allow in the name of a worksheet and in the text of a cell.
#include "convert/workbook_text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <cstdint>
#include <map>

#include "base/text.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

constexpr std::size_t max_worksheet_name_length = 31;
constexpr std::size_t max_workbook_cell_length = 32'767;

// Excel counts UTF-16 units, so a character above U+FFFF, which has four bytes, counts twice.
std::size_t length_in_excel(std::string_view text) {
  std::size_t length = 0;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    length += byte >= 0xF0 ? 2U : (byte & 0xC0U) != 0x80 ? 1U : 0U;
  }
  return length;
}

// A carriage return is allowed in XML, but a reader turns it into a line feed.
bool xml_can_hold(char32_t code) {
  return code < 0x20 ? code == '\t' || code == '\n' : code != 0xFFFE && code != 0xFFFF;
}

// In an .xlsx file, `_x0041_` is an escape for the letter A. The last `_` may be the start of another escape.
bool starts_like_escape(std::string_view text) {
  return text.size() >= 6 && text.starts_with("_x") &&
         text.substr(2, 4).find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

// Returns an empty text if Excel accepts the name.
std::string_view fault_in_worksheet_name(std::string_view name) {
  if (name.empty()) return "a name cannot be empty";
  if (detail::fold(name) == "history") return "Excel reserves that name";
  if (length_in_excel(name) > max_worksheet_name_length) return "a name has at most 31 characters";
  if (name.find_first_of("[]:*?/\\") != std::string_view::npos) return "a name cannot hold any of [ ] : * ? / \\";
  if (name.starts_with('\'') || name.ends_with('\'')) return "a name cannot start or end with an apostrophe";
  while (!name.empty()) {
    if (starts_like_escape(name) && name.substr(6, 1) == "_") return "Excel reads text such as _x0041_ as an escape";
    const detail::CodePoint next = detail::first_code_point(name);
    if (!next.valid || next.value < 0x20 || !xml_can_hold(next.value))
      return "a name cannot hold a control character, U+FFFE, U+FFFF or bytes that are not UTF-8";
    name.remove_prefix(next.bytes);
  }
  return {};
}

// Excel ignores the case of all letters in these names, while Stance ignores only the case of ASCII letters.
std::u32string worksheet_key(std::string_view name) {
  std::u32string key;
  while (!name.empty()) {
    const detail::CodePoint next = detail::first_code_point(name);
    key += static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(next.value)));
    name.remove_prefix(next.bytes);
  }
  return key;
}

}  // namespace

void check_worksheet_names(const std::vector<OutputSheet>& sheets) {
  std::map<std::u32string, std::string> taken;
  for (const OutputSheet& sheet : sheets) {
    std::string fault{fault_in_worksheet_name(sheet.name)};
    const auto [other, is_new] = taken.emplace(worksheet_key(sheet.name), sheet.name);
    if (fault.empty() && !is_new) fault = "Excel takes it for the same name as '" + other->second + "'";
    if (fault.empty()) continue;
    throw ConversionError{{{}, sheet.file},
                          fmt::format("a worksheet cannot be called '{}': {}; rename this sheet", sheet.name, fault)};
  }
}

std::string workbook_cell_text(std::string_view text, const detail::Place& source) {
  std::string stored;
  while (!text.empty()) {
    const detail::CodePoint next = detail::first_code_point(text);
    if (starts_like_escape(text) || (next.valid && !xml_can_hold(next.value))) {
      stored += fmt::format("_x{:04X}_", static_cast<std::uint32_t>(next.value));
    } else {
      stored += text.substr(0, next.bytes);
    }
    text.remove_prefix(next.bytes);
  }
  if (const std::size_t length = length_in_excel(stored); length > max_workbook_cell_length) {
    throw ConversionError{
        {{}, source},
        fmt::format("this cell needs {} characters, and a workbook's cell holds at most {}; shorten it, or convert "
                    "to CSV",
                    with_commas(length), with_commas(max_workbook_cell_length))};
  }
  return stored;
}

}  // namespace stance::cli
