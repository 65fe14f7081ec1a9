// Parses the name and the parameters of a formula.
#include <algorithm>

#include "base/text.hpp"
#include "syntax/parser.hpp"

namespace stance::detail::syntax {

FormulaHead parse_formula_head(std::string_view text) {
  const std::size_t open = text.find('(');
  FormulaHead head{trim(text.substr(0, open))};
  if (open == std::string_view::npos) return head;
  if (!text.ends_with(')')) {
    head.error = {.word = text.substr(open),
                  .message = "the name of a formula ends with its ')', as in 'near(who: agent)'"};
    return head;
  }
  const std::string_view list = trim(text.substr(open + 1, text.size() - open - 2));
  if (list.empty()) return head;
  for (const std::string_view part : split(list, ',')) {
    const std::size_t colon = std::min(part.find(':'), part.size());
    head.parameters.push_back({trim(part.substr(0, colon)), trim(part.substr(std::min(colon + 1, part.size())))});
  }
  return head;
}

}  // namespace stance::detail::syntax
