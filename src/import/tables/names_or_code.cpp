// Normalizes the text whose meaning depends on which charts and states the world has.
#include <set>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "compiler/library.hpp"
#include "import/tables/final_passes.hpp"
#include "import/tables/punctuation.hpp"
#include "import/tables/written_names.hpp"
#include "syntax/parser.hpp"

namespace stance::detail {

void normalize_used_names(WorldDraft& world) {
  const Library library = library_of(world);
  const auto is_chart = [&](std::string_view name) { return library.contains(name); };
  for (ChartDraft& chart : world.charts) {
    for (RuleDraft& rule : chart.rules) {
      const std::string_view name = syntax::parse_kinds(rule.kind.text, is_chart).chart;
      if (name.empty() || is_chart(name)) continue;
      const std::string plain = normalize_code(name).value_or("");
      const auto start = static_cast<std::size_t>(name.data() - rule.kind.text.data());
      if (is_chart(plain)) rule.kind.text.replace(start, name.size(), plain);
    }
  }
}

void normalize_defer_times(WorldDraft& world) {
  std::set<std::string> states;  // those that start with the word `defer`, in lower case
  for (const ChartDraft& chart : world.charts) {
    for (const RuleDraft& rule : chart.rules) {
      if (fold(rule.state.text).find("defer") == std::string::npos) continue;
      for (const std::string_view name : state_names_in(rule.state.text)) {
        if (same_name(name.substr(0, 5), "defer")) states.insert(fold(name));
      }
    }
  }
  for (ChartDraft& chart : world.charts) {
    if (chart.scxml != nullptr) continue;
    for (RuleDraft& rule : chart.rules) {
      const std::string_view text = rule.target.text;
      if (!same_name(text.substr(0, 5), "defer") ||
          states.contains(fold(trim(text.substr(0, text.find_first_of(":,/"))))))
        continue;
      const std::string plain = normalize_code(text).value_or("");
      if (starts_with_keyword(plain, "defer")) rule.target.text = plain;
    }
  }
}

}  // namespace stance::detail
