// Advice about names that several kinds of cell can get wrong.
#pragma once

#include <string>
#include <string_view>

#include "base/text.hpp"
#include "ir/program.hpp"

namespace stance::detail {

/// For the name of a chart, where that of a group is needed. It is empty unless a row with a count has that chart.
inline std::string advice_about_chart_name(std::string_view name, const WorldNames& names) {
  for (const std::string& row : names.counted_rows.names()) {
    if (same_name(*names.counted_rows.find(row), name)) return "; name a row of that chart, such as " + quoted(row);
  }
  return {};
}

}  // namespace stance::detail
