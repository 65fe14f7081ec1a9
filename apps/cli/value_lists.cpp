#include "value_lists.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "text.hpp"

namespace stance::cli {
namespace {

// A range counts in whole numbers of its smallest decimal, so that 0.1..0.3:0.1 ends at exactly 0.3.
struct Quantity {
  double number = 0;
  int decimals = 0;
  std::string unit;
};

[[noreturn]] void refuse_range(std::string_view detail = {}) {
  throw std::invalid_argument{fmt::format("a range such as 1..5, 1..2:0.25 or 0.5s..2s:250ms{}", detail)};
}

Quantity parse_quantity(std::string_view text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("-0123456789."));
  const std::optional<double> number = parse_real(digits);
  std::string unit = detail::fold(trim(text.substr(digits.size())));
  if (unit == "tick") unit = "ticks";
  if (!number || !(unit.empty() || unit == "s" || unit == "ms" || unit == "ticks")) refuse_range();
  const std::size_t point = digits.find('.');
  return {*number, point == std::string_view::npos ? 0 : static_cast<int>(digits.size() - point - 1), unit};
}

// A part that has no unit takes that of the others.
std::string unify_units(std::array<Quantity, 3>& parts) {
  const bool has_seconds = std::ranges::find(parts, "s", &Quantity::unit) != parts.end();
  std::string unit;
  for (Quantity& part : parts) {
    if (has_seconds && part.unit == "ms") part = {part.number / 1000, part.decimals + 3, "s"};
    if (!part.unit.empty() && !unit.empty() && part.unit != unit) refuse_range(", in either ticks or seconds");
    if (!part.unit.empty()) unit = part.unit;
  }
  return unit == "ticks" ? " ticks" : unit;
}

void add_range(std::string_view text, std::vector<std::string>& values) {
  const std::size_t dots = text.find("..");
  const std::size_t colon = std::min(text.find(':', dots), text.size());
  std::array parts{parse_quantity(trim(text.substr(0, dots))),
                   parse_quantity(trim(text.substr(dots + 2, colon - dots - 2))),
                   parse_quantity(colon == text.size() ? "1" : trim(text.substr(colon + 1)))};
  const std::string unit = unify_units(parts);
  const int decimals = std::ranges::max(parts, {}, &Quantity::decimals).decimals;
  const double scale = std::pow(10, decimals);
  const auto scaled = [&](const Quantity& part) {
    if (!(std::abs(part.number * scale) < 1e15)) refuse_range(", with at most 15 digits");
    return std::llround(part.number * scale);
  };
  const long long first = scaled(parts[0]);
  const long long last = scaled(parts[1]);
  const long long step = scaled(parts[2]);
  if (step <= 0 || last < first) refuse_range(", which goes up by a step above 0");
  if (colon == text.size() && (last - first) % step != 0) refuse_range(", which needs a step after its colon");
  if (static_cast<std::uint64_t>((last - first) / step) + values.size() >= max_settings)
    throw std::invalid_argument{fmt::format("at most {} values", with_commas(max_settings))};
  for (long long value = first; value <= last; value += step) {
    std::string number = fmt::format("{:.{}f}", static_cast<double>(value) / scale, decimals);
    if (decimals > 0) number.erase(number.find_last_not_of('0') + 1);
    if (number.ends_with('.')) number.pop_back();
    values.push_back(number + unit);
  }
}

std::string_view field_name(std::string_view text) {
  const std::string_view name = text.substr(0, detail::word_length(text));
  const std::string_view rest = trim(text.substr(name.size()));
  return rest.starts_with('=') && !rest.starts_with("==") ? name : "";
}

}  // namespace

std::vector<std::string> expand_values(std::string_view list) {
  std::vector<std::string> values;
  for (const std::string_view item : detail::split(list, ',')) {
    if (item.empty()) throw std::invalid_argument{"values with one comma between them"};
    if (item.find("..") == std::string_view::npos) {
      values.emplace_back(item);
    } else {
      add_range(item, values);
    }
  }
  return values;
}

std::vector<std::string> expand_event_values(std::string_view list) {
  std::vector<std::string> values;
  std::set<std::string> fields;  // of the last value
  for (const std::string& item : expand_values(list)) {
    const std::string name = detail::fold(field_name(item));
    if (!name.empty() && !fields.empty() && fields.insert(name).second) {
      values.back() += ", " + item;
      continue;
    }
    fields.clear();
    if (!name.empty()) fields.insert(name);
    const bool is_bracketed = item.starts_with('(') && item.ends_with(')') && !field_name(trim(item.substr(1))).empty();
    values.push_back(is_bracketed ? item.substr(1, item.size() - 2) : item);
  }
  return values;
}

}  // namespace stance::cli
