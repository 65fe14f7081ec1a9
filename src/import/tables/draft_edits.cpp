// Makes copies of a draft that have other inputs, or other values for constants.
#include <utility>

#include "base/decimal.hpp"
#include "compiler/constant_overrides.hpp"
#include "import/tables/world_reader.hpp"

namespace stance {
namespace detail {
namespace {

// No constant can have these names, since they have parentheses. Returns false for any other name.
bool read_test_setting(const ConstantDraft& setting, WorldDraft& world, Diagnostics& errors) {
  const std::string& text = setting.value.text;
  if (same_name(setting.name.text, "(seed)")) {
    world.test_seed = whole_number(text);
    if (!world.test_seed) errors.error(setting.value, "a seed is a whole number, but this is " + quoted(text));
    return true;
  }
  if (!same_name(setting.name.text, "(rate)")) return false;
  if (const std::optional<ParsedDecimal> rate = parse_decimal(text);
      rate && rate->length == text.size() && rate->value > 0) {
    world.test_rate = rate->value;
  } else {
    errors.error(setting.value, "a rate is a number above 0, such as 60 or 1.25, but this is " + quoted(text));
  }
  return true;
}

Result<Draft> draft_unless_failed(WorldDraft world, const Diagnostics& errors) {
  return errors.failed() ? Result<Draft>{errors.sorted()} : Result<Draft>{draft_of(std::move(world))};
}

}  // namespace
}  // namespace detail

Result<Draft> Draft::with_inputs(const Draft& script) const {
  const detail::WorldDraft& given = detail::tables_of(script);
  detail::Diagnostics errors;
  if (!given.has_inputs_table) {
    errors.error(given.origin, "no inputs table here; it needs a header such as 'at, agent, event'");
    return Result<Draft>{errors.sorted()};
  }
  detail::WorldDraft world = *tables_;
  world.inputs = given.inputs;
  world.draws = given.draws;
  world.expectations.clear();
  world.has_inputs_table = true;
  if (given.has_expect_column && given.charts.empty()) {
    std::vector<detail::ConstantDraft> constants;
    for (const detail::ConstantDraft& constant : given.shared.constants) {
      if (!detail::read_test_setting(constant, world, errors)) constants.push_back(constant);
    }
    override_constants(constants, world, errors);
  }
  return detail::draft_unless_failed(std::move(world), errors);
}

Result<Draft> Draft::with_constants(const std::vector<Constant>& constants) const {
  const detail::Place place = detail::place_of_file("set");
  std::vector<detail::ConstantDraft> drafts;
  drafts.reserve(constants.size());
  for (const auto& [name, value] : constants)
    drafts.push_back({{std::string{detail::trim(name)}, place}, {std::string{detail::trim(value)}, place}});
  detail::WorldDraft world = *tables_;
  detail::Diagnostics errors;
  override_constants(drafts, world, errors);
  return detail::draft_unless_failed(std::move(world), errors);
}

}  // namespace stance
