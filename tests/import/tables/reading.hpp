// Short forms of what a reader gave back, to compare with text.
#pragma once

#include <string>
#include <vector>

#include "import/draft.hpp"
#include "stance/draft.hpp"

namespace stance::reading {

using Lines = std::vector<std::string>;

inline Result<Draft> read(std::string_view text) { return read_sheets({{"a.csv", text}}); }

/// Such as "error C7".
inline Lines blamed(const Result<Draft>& result) {
  Lines lines;
  for (const Diagnostic& diagnostic : result.diagnostics()) {
    lines.push_back((diagnostic.severity == Severity::error ? "error " : "warning ") + diagnostic.cell);
  }
  return lines;
}

inline std::string messages(const Result<Draft>& result) { return to_string(result.diagnostics()); }

/// The rules of every chart, as "state;on;if;do;to".
inline Lines rules(const Result<Draft>& result) {
  if (!result) return {messages(result)};
  Lines lines;
  for (const detail::ChartDraft& chart : detail::tables_of(result.value()).charts) {
    for (const detail::RuleDraft& rule : chart.rules) {
      lines.push_back(rule.state.text + ';' + rule.on.text + ';' + rule.guard.text + ';' + rule.action.text + ';' +
                      rule.target.text);
    }
  }
  return lines;
}

}  // namespace stance::reading
