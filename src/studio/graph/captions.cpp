// Writes the text on a diagram's nodes and edges.
#include "studio/graph/captions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/decimal.hpp"
#include "base/text.hpp"
#include "studio/printable.hpp"
#include "syntax/parser.hpp"

namespace stance::studio {
namespace {

std::optional<double> plain_number(std::string_view text) {
  const std::optional<detail::ParsedDecimal> number = detail::parse_decimal(text);
  return number && number->length == text.size() ? std::optional{number->value} : std::nullopt;
}

constexpr std::size_t caption_columns = 36;
constexpr std::size_t max_captions = 4;
constexpr std::string_view and_word = " and ";

std::vector<std::string> printable_characters(std::string_view text) {
  std::vector<std::string> shown;
  for (text = trim(text); !text.empty();) {
    const detail::CodePoint next = detail::first_code_point(text);
    const std::string_view bytes = text.substr(0, next.bytes);
    text.remove_prefix(next.bytes);
    if (trim(bytes).empty()) {
      if (shown.back() != " ") shown.emplace_back(" ");
    } else {
      const bool is_illegal_in_xml = next.value == 0xFFFE || next.value == 0xFFFF;
      shown.push_back(is_illegal_in_xml ? "\uFFFD" : printable(bytes));
    }
  }
  return shown;
}

// Returns the lines of the first few captions, and then says how many are left.
std::vector<std::string> first_lines(const std::vector<std::string>& captions) {
  const std::size_t shown = captions.size() > max_captions ? max_captions - 1 : captions.size();
  std::vector<std::string> lines;
  for (std::size_t index = 0; index < shown; ++index) {
    const std::string& caption = captions[index];
    for (std::size_t start = 0; start < caption.size(); start += lines.back().size() + 1) {
      lines.push_back(caption.substr(start, caption.find('\n', start) - start));
    }
  }
  if (shown < captions.size()) lines.push_back("and " + with_commas(captions.size() - shown) + " more");
  return lines;
}

}  // namespace

std::string elided(std::string_view text, std::size_t width) {
  const std::vector<std::string> shown = printable_characters(text);
  const auto fitting = [](auto next, auto end, std::size_t room) {
    // A combining accent has no width. It counts as one column here, so that a long run of accents is cut too.
    for (std::size_t used = 0; next != end; ++next) {
      used += std::max<std::size_t>(columns(*next), 1);
      if (used > room) break;
    }
    return next;
  };
  const bool fits = fitting(shown.begin(), shown.end(), width) == shown.end();
  const auto gap = fits ? shown.end() : fitting(shown.begin(), shown.end(), width - width / 3 - 1);
  auto rest = fits ? shown.end() : fitting(shown.rbegin(), shown.rend(), width / 3).base();
  while (rest != shown.end() && columns(*rest) == 0) ++rest;
  std::string line;
  std::for_each(shown.begin(), gap, [&](const std::string& character) { line += character; });
  if (!fits) line += "…";
  std::for_each(rest, shown.end(), [&](const std::string& character) { line += character; });
  return line;
}

std::string caption_of(std::string_view on, std::string_view guard) {
  std::string trigger = elided(on, caption_columns);
  if (guard.empty()) return trigger;
  std::string test = "if " + elided(guard, caption_columns);
  if (on.empty() || detail::syntax::parse_trigger(on).kind == detail::syntax::TriggerKind::tick) return test;
  return trigger + (columns(trigger) + columns(test) < caption_columns / 2 ? " " : "\n") + test;
}

std::string deferral_caption(const Transition& transition) {
  std::string caption = "defer " + elided(transition.on, caption_columns);
  if (!transition.keep_time.empty()) caption += " for " + elided(transition.keep_time, caption_columns);
  if (!transition.guard.empty()) caption += "\nif " + elided(transition.guard, caption_columns);
  return with_inner_state(std::move(caption), "in", transition.inner_path);
}

std::string with_inner_state(std::string caption, std::string_view preposition, std::string_view path) {
  if (path.empty()) return caption;
  const std::string state = fmt::format("({} {})", preposition, elided(path, caption_columns));
  if (!caption.empty()) caption += columns(caption) + columns(state) < caption_columns * 2 / 3 ? ' ' : '\n';
  return caption + state;
}

std::vector<std::string> use_captions(std::string_view chart, const std::vector<std::string_view>& settings) {
  std::vector<std::string> captions;
  captions.reserve(settings.size());
  for (const std::string_view setting : settings)
    captions.push_back((captions.empty() ? "with " : "") + elided(setting, caption_columns));
  std::vector<std::string> lines = first_lines(captions);
  lines.insert(lines.begin(), "use " + elided(chart, caption_columns));
  return lines;
}

std::string weight_caption(const Transition::Target& target) {
  return target.weight.empty() ? "1" : elided(target.weight, caption_columns);
}

std::vector<std::string> probability_captions(const Transition& transition) {
  const auto weight = [](const Transition::Target& target) { return target.weight.empty() ? "1" : target.weight; };
  double total = 0;
  for (const Transition::Target& target : transition.targets)
    total += std::max(plain_number(weight(target)).value_or(NAN), 0.0);
  std::vector<std::string> probabilities;
  for (const Transition::Target& target : transition.targets) {
    if (std::isfinite(total) && total > 0) {
      const double percent = std::max(plain_number(weight(target)).value_or(0), 0.0) / total * 100;
      probabilities.push_back(percent > 99 ? fmt::format("{:.5g}%", percent) : fmt::format("{:.2g}%", percent));
    } else {
      probabilities.push_back("weight " + weight_caption(target));
    }
  }
  return probabilities;
}

void merge_complementary_captions(std::vector<std::string>& captions) {
  if (captions.size() != 2) return;
  const auto [plain, negated] = std::ranges::minmax(captions, {}, &std::string::size);
  const std::size_t test = plain.find(" if ");
  if (test == std::string::npos) return;
  const std::string name = plain.substr(test + 4);
  const std::string probabilities = plain.substr(0, test);
  if (detail::word_length(name) == name.size() && negated == probabilities + " if not " + name)
    captions = {probabilities};
}

std::string_view common_guard_prefix(const std::vector<const Transition*>& transitions) {
  const std::string_view first = transitions.front()->guard;
  if (std::ranges::all_of(transitions, [&](const Transition* transition) { return transition->guard == first; }))
    return first;
  std::string_view shared = first;
  for (const Transition* transition : transitions) {
    // A guard with `or` has no safe prefix: `a and b or c` can be true when `a` is false.
    const std::string guard = detail::fold(transition->guard);
    if (guard.find(" or") != std::string::npos || guard.find("||") != std::string::npos) return {};
    shared = {shared.begin(), std::ranges::mismatch(shared, transition->guard).in1};
  }
  const std::size_t end = shared.rfind(and_word);
  shared = shared.substr(0, end == std::string_view::npos ? 0 : end);
  return std::ranges::count(shared, '(') == std::ranges::count(shared, ')') ? shared : std::string_view{};
}

std::string_view guard_after_prefix(std::string_view shared, std::string_view guard) {
  return shared.empty() ? guard : guard.substr(std::min(guard.size(), shared.size() + and_word.size()));
}

std::vector<std::string> Diagram::Edge::lines() const { return first_lines(captions); }

std::vector<std::string> Diagram::Node::details() const {
  std::vector<std::string> lines = uses;
  for (std::string& line : first_lines(deferrals)) lines.push_back(std::move(line));
  return lines;
}

}  // namespace stance::studio
