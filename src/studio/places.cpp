#include "studio/places.hpp"

#include "base/text.hpp"

namespace stance::studio {

std::string_view name_in_world(std::string_view file) {
  return is_test_name(file) ? file : file.substr(file.find_last_of("/\\") + 1);
}

json place_json(const detail::Place& place) {
  return {{"file", place.file == nullptr ? std::string_view{} : name_in_world(*place.file)}, {"row", place.row}};
}

json diagnostic_json(const Diagnostic& diagnostic) {
  std::uint32_t column = 0;
  std::string_view cell = diagnostic.cell;
  for (; !cell.empty() && cell.front() >= 'A' && cell.front() <= 'Z'; cell.remove_prefix(1))
    column = 26 * column + static_cast<std::uint32_t>(cell.front() - 'A' + 1);
  return {{"severity", diagnostic.severity == Severity::error ? "error" : "warning"},
          {"file", name_in_world(diagnostic.file)},
          {"row", detail::whole_number(cell).value_or(0)},
          {"column", column},
          {"message", diagnostic.message}};
}

json diagnostics_json(std::span<const Diagnostic> diagnostics) {
  json list = json::array();
  for (const Diagnostic& diagnostic : diagnostics) list.push_back(diagnostic_json(diagnostic));
  return list;
}

std::string first_error(std::span<const Diagnostic> diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity == Severity::error) return diagnostic.message;
  }
  return {};
}

}  // namespace stance::studio
