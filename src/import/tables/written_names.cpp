#include "import/tables/written_names.hpp"

#include "base/text.hpp"
#include "syntax/parser.hpp"

namespace stance::detail {

std::vector<std::string_view> state_names_in(std::string_view cell) {
  std::vector<std::string_view> names;
  for (const std::string_view path : split(cell, ',')) {
    for (const std::string_view name : split(path, '/')) names.push_back(name);
  }
  return names;
}

std::vector<std::string_view> target_paths_in(std::string_view cell) {
  std::vector<std::string_view> paths;
  for (const std::string_view choice : split(cell, ',')) {
    paths.push_back(trim(choice.substr(0, choice.find(':'))));
    for (const std::string_view word : {"best", "resume", "shallow"}) {
      if (starts_with_keyword(paths.back(), word)) paths.push_back(trim(paths.back().substr(word.size())));
    }
  }
  return paths;
}

bool starts_with_keyword(std::string_view text, std::string_view word) {
  return text.size() > word.size() && same_name(text.substr(0, word.size()), word) &&
         std::string_view{" \t\r\n("}.find(text[word.size()]) != std::string_view::npos;
}

std::string_view defer_time_in(std::string_view cell) {
  constexpr std::string_view word = "defer";
  return starts_with_keyword(cell, word) ? trim(cell.substr(word.size())) : std::string_view{};
}

std::string_view settings_in(std::string_view cell) {
  const syntax::Kinds kinds = syntax::parse_kinds(cell, [](std::string_view) { return false; });
  if (!kinds.settings) return {};
  const auto name_end = static_cast<std::size_t>(kinds.chart.data() - cell.data()) + kinds.chart.size();
  return trim(trim(cell.substr(name_end)).substr(std::string_view{"with"}.size()));
}

}  // namespace stance::detail
