#include "studio/sentences/step_values.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "studio/sentences/rows.hpp"

namespace stance::studio {
namespace {

// Returns the names and numbers in an expression, in lower case.
std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  while (!text.empty()) {
    const std::size_t length = detail::word_length(text);
    if (length > 0) words.push_back(detail::fold(text.substr(0, length)));
    text.remove_prefix(length > 0 ? length : detail::first_code_point(text).bytes);
  }
  return words;
}

std::size_t end_of_values(const nlohmann::json& step) {
  return step.size() - (step.at(1) == "w" || step.back().is_array() ? 1 : 0);
}

// The values of the terms start at the field `first`. A term that was not read has a null value.
std::vector<Sentence::Term> terms_from(const nlohmann::json& step, std::size_t first, const nlohmann::json& names,
                                       const std::vector<std::string>& words) {
  const std::size_t end = std::min(end_of_values(step), first + names.size());
  std::vector<Sentence::Term> terms;
  for (std::size_t field = first; field < end; ++field) {
    if (!step[field].is_null()) terms.push_back({names[field - first], field});
  }
  std::ranges::stable_sort(terms, {}, [&](const Sentence::Term& term) {
    return std::ranges::find(words, detail::fold(term.name.substr(0, detail::word_length(term.name)))) - words.begin();
  });
  return terms;
}

}  // namespace

std::vector<Sentence::Term> terms_of(const nlohmann::json& step, const nlohmann::json& row) {
  return terms_from(step, first_value_field, row.at("terms"), words_of(row.at("if").get<std::string_view>()));
}

std::vector<Sentence::Weight> weights_of(const nlohmann::json& step, const nlohmann::json& row) {
  std::vector<Sentence::Weight> weights;
  if (!row.contains("weights")) return weights;
  const std::vector<std::string> words = words_of(row.at("to").get<std::string_view>());
  const std::optional<BestChoice> best = best_choice_of(step, row);
  std::size_t field = first_value_field + row.at("terms").size();
  for (const nlohmann::json& choice : row["weights"]) {
    if (field >= end_of_values(step)) break;
    Sentence::Weight weight{.to = choice.at("to"), .is_greatest = best && best->index == weights.size()};
    if (!step[field].is_null()) weight.field = field;
    weight.terms = terms_from(step, field + 1, choice.at("terms"), words);
    weights.push_back(std::move(weight));
    field += 1 + choice["terms"].size();
  }
  return weights;
}

// The details are the number of the choice from 1, or 0 for none, and whether its state was active.
std::optional<BestChoice> best_choice_of(const nlohmann::json& step, const nlohmann::json& row) {
  const nlohmann::json& details = step.back();
  if (target_of_row(row) != RowTarget::best || !details.is_array() || details.size() != 2) return std::nullopt;
  const std::size_t number = details[0];
  if (number == 0 || number > row.at("weights").size()) return std::nullopt;
  return BestChoice{number - 1, row["weights"][number - 1].at("to"), details[1] == 1};
}

}  // namespace stance::studio
