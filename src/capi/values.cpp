#include "capi/values.hpp"

#include <array>
#include <limits>

#include "capi/hosted_world.hpp"
#include "import/tables/unicode.hpp"

namespace stance::capi {
namespace {

template <class Integer>
bool fits(double number) {
  return number >= std::numeric_limits<Integer>::min() && number <= std::numeric_limits<Integer>::max() &&
         static_cast<double>(static_cast<Integer>(number)) == number;
}

}  // namespace

stance_value to_c(const Value& value, LastingTexts& texts) {
  const auto number = [](stance_type type, double content) { return stance_value{type, content, nullptr, nullptr}; };
  return std::visit(detail::Overloaded{
                        [&](std::int32_t whole) { return number(STANCE_INT, whole); },
                        [&](float real) { return number(STANCE_FLOAT, real); },
                        [&](bool truth) { return number(STANCE_BOOL, truth ? 1 : 0); },
                        [&](AgentId agent) { return number(STANCE_AGENT, agent.number); },
                        [&](std::string_view text) {
                          return stance_value{STANCE_TEXT, 0, texts.keep(text), nullptr};
                        },
                    },
                    value);
}

void to_c(const std::vector<Variable>& variables, LastingTexts& texts, std::vector<stance_value>& values) {
  values.clear();
  for (const Variable& variable : variables)
    values.emplace_back(to_c(variable.value, texts)).name = texts.keep(variable.name);
}

std::optional<Value> from_c(const stance_value& value, const HostedWorld& world, std::string& fault) {
  const double number = value.number;
  switch (value.type) {
    case STANCE_INT:
      if (fits<std::int32_t>(number)) return static_cast<std::int32_t>(number);
      fault = detail::shortest_text(number) + " is not an int, which is a whole number of 32 bits";
      break;
    case STANCE_FLOAT: {
      const detail::ExactFloats exact;
      return static_cast<float>(number);
    }
    case STANCE_BOOL:
      if (number == 0 || number == 1) return number == 1;
      fault = "a bool is 0 or 1, not " + detail::shortest_text(number);
      break;
    case STANCE_AGENT:
      if (fits<std::uint32_t>(number) && number <= world.runtime.agents.directory.last_id())
        return AgentId{static_cast<std::uint32_t>(number)};
      fault = "this world has never had an agent with the id " + detail::shortest_text(number);
      break;
    case STANCE_TEXT:
      if (value.text != nullptr && detail::is_utf8(value.text)) return std::string_view{value.text};
      fault = value.text == nullptr ? "the value's text is null" : "the value's text is not UTF-8";
      break;
    case STANCE_NO_VALUE: fault = "there is no value"; break;
    default: fault = "a value cannot have the type " + std::to_string(value.type);
  }
  return std::nullopt;
}

std::optional<Value> from_c(const stance_value& value, const HostedWorld& world) {
  std::string fault;
  const std::optional<Value> converted = from_c(value, world, fault);
  if (!converted) world.call->fail(STANCE_ERROR_ARGUMENT, fault);
  return converted;
}

std::optional<std::vector<Variable>> from_c(const stance_value* values, std::uint32_t count, const HostedWorld& world) {
  std::vector<Variable> variables;
  for (const stance_value& value : std::span{values, count}) {
    const std::string_view name = value.name == nullptr ? "" : value.name;
    if (!detail::is_utf8(name)) {
      world.call->fail(STANCE_ERROR_ARGUMENT, "the name of a value is not UTF-8");
      return std::nullopt;
    }
    const std::optional<Value> converted = from_c(value, world);
    if (!converted) return std::nullopt;
    variables.push_back({name, *converted});
  }
  return variables;
}

std::string describe(const Value& value) {
  constexpr std::array<const char*, std::variant_size_v<Value>> types{"an int", "a float", "a bool", "an agent",
                                                                      "text"};
  return types[value.index()];
}

}  // namespace stance::capi
