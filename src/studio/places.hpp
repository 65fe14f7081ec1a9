// Names files and cells as the page does.
#pragma once

#include <span>

#include "base/cell.hpp"
#include "stance/result.hpp"
#include "studio/request.hpp"

namespace stance::studio {

/// Returns "guard.csv" for "levels/one/guard.csv". The name of a test stays as it is.
std::string_view name_in_world(std::string_view file);
inline bool is_test_name(std::string_view name) { return name.starts_with("tests/"); }

json place_json(const detail::Place& place);
json diagnostic_json(const Diagnostic& diagnostic);
json diagnostics_json(std::span<const Diagnostic> diagnostics);
/// The message of the first error, or else empty text.
std::string first_error(std::span<const Diagnostic> diagnostics);

}  // namespace stance::studio
