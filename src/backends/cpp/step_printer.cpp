#include "backends/cpp/step_printer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

#include "backends/cpp/comments.hpp"

namespace stance::detail {
namespace {

struct Signature {
  std::string_view name;
  std::array<std::string_view, 4> types;  // of the result and the operands
  bool takes_time;
  bool takes_floats;
};

#define STANCE_ARITHMETIC_SIGNATURE(name, Type, ...) \
  Signature{#name, {"Word", "Word", "Word", "Word"}, false, std::is_same_v<Type, float>},
#define STANCE_MIXED_SIGNATURE(name, Result, A, B, C, ...) Signature{#name, {#Result, #A, #B, #C}, true, false},
constexpr std::array signatures{STANCE_ARITHMETIC_OPERATIONS(STANCE_ARITHMETIC_SIGNATURE)
                                    STANCE_MIXED_OPERATIONS(STANCE_MIXED_SIGNATURE)};

const Signature& signature_of(const Step& step) { return signatures[static_cast<std::size_t>(step.op)]; }

std::string temporary_name(Location location, std::string_view type) {
  return (type == "Wide" ? "wide_t" : "t") + std::to_string(location.offset / sizeof(Wide));
}

}  // namespace

StepPrinter::StepPrinter(const Program& program, const Routine& routine)
    : program_(program), routine_(routine), parameters_(routine.parameters()), is_jumped_to_(routine.steps.size()) {
  bool is_reached = true;
  for (std::uint32_t index = 0; index < routine.steps.size(); ++index) {
    const Step& step = routine.steps[index];
    if (!is_reached && !is_jumped_to_[index]) continue;
    live_steps_.push_back(index);
    if (step.has_target()) is_jumped_to_[step.item] = true;
    is_reached = step.kind != Step::Kind::jump && step.kind != Step::Kind::leave;
  }
  for (const Location parameter : parameters_) {
    const auto uses_it = [&](std::uint32_t index) {
      const Step& step = routine.steps[index];
      return step.out == parameter || step.a == parameter || step.b == parameter || step.c == parameter;
    };
    if (std::any_of(live_steps_.begin(), live_steps_.end(), uses_it)) used_.push_back(parameter);
  }
}

bool StepPrinter::is_written(Location location) const {
  return std::any_of(live_steps_.begin(), live_steps_.end(),
                     [&](std::uint32_t index) { return routine_.steps[index].out == location; });
}

std::string StepPrinter::number(Location parameter) const {
  return std::to_string(std::find(parameters_.begin(), parameters_.end(), parameter) - parameters_.begin());
}

std::string StepPrinter::name(Location location) const {
  if (program_.has_owner) return "at" + number(location);
  if (location.base == Location::Base::wide) return "wide" + std::to_string(location.offset / sizeof(Wide));
  const char* const kind = location.base == Location::Base::word       ? "word"
                           : location.base == Location::Base::constant ? "constant"
                                                                       : "uniform";
  return kind + std::to_string(location.offset / sizeof(Word));
}

// Each form has exactly the word's bits. The choice among them is only for the reader.
std::string StepPrinter::literal(Location location, bool is_float) const {
  const Word word = routine_.literals[location.offset / sizeof(Word)];
  const Word exponent = word >> 23U & 0xFFU;
  const bool looks_like_a_float = exponent > (is_float ? 0 : 100) && exponent < (is_float ? 255 : 150);
  if (!looks_like_a_float)
    return as_int(word) < 0 && word != sign_bit ? "word_of(" + std::to_string(as_int(word)) + ")"
                                                : std::to_string(word) + "U";
  std::array<char, 32> digits{};
  std::string number{digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), as_real(word)).ptr};
  return "word_of(" + number + (number.find_first_of(".e") == std::string::npos ? ".0F)" : "F)");
}

std::string StepPrinter::operand(Location location, std::string_view type) const {
  if (location.base == Location::Base::literal) return literal(location, type == "float");
  if (location.base == Location::Base::temporary) return temporary_name(location, type);
  return program_.has_owner ? "load<" + std::string{type == "float" ? "Word" : type} + ">(" + name(location) + ")"
                            : name(location);
}

std::string StepPrinter::value(const Step& step) const {
  const Signature& signature = signature_of(step);
  if (step.op == StepOp::copy) return operand(step.a, "Word");
  const std::array operands{step.a, step.b, step.c};
  // The functions take 0 for the operands that are left out.
  std::size_t count = operands.size();
  while (count > (signature.takes_time ? 0 : 1) && operands[count - 1] == Location{}) --count;
  std::string call = "op::" + std::string{signature.name} + (signature.takes_time ? "(time" : "(");
  for (std::size_t index = 0; index < count; ++index)
    call += (call.back() == '(' ? "" : ", ") +
            operand(operands[index], signature.takes_floats ? "float" : signature.types[index + 1]);
  return call + ")";
}

std::string StepPrinter::assignment(const Step& step, const std::string& value) const {
  const std::string type{signature_of(step).types[0]};
  if (step.out.base == Location::Base::temporary) return temporary_name(step.out, type) + " = " + value + ";";
  return program_.has_owner ? "store<" + type + ">(" + name(step.out) + ", " + value + ");"
                            : name(step.out) + " = " + value + ";";
}

void StepPrinter::add_line(std::string_view line) {
  text.append(static_cast<std::size_t>(2 * depth), ' ').append(line) += '\n';
}

void StepPrinter::add_line(std::string_view line, std::string_view comment) {
  text.append(static_cast<std::size_t>(2 * depth), ' ').append(line).append(line.empty() ? "" : "  ") +=
      cpp_comment(comment);
}

void StepPrinter::add_temporaries() {
  std::set<std::string> declarations;
  for (const std::uint32_t index : live_steps_) {
    const Step& step = routine_.steps[index];
    const std::string type{signature_of(step).types[0]};
    if (step.out.base == Location::Base::temporary)
      declarations.insert("[[maybe_unused]] " + type + " " + temporary_name(step.out, type) + " = 0;");
  }
  for (const std::string& declaration : declarations) add_line(declaration);
}

void StepPrinter::add_row_comment(const Step& step) {
  if (std::exchange(rule_, step.rule) != step.rule && step.rule != missing)
    add_line("", describe_row(program_, program_.rules[step.rule]));
}

}  // namespace stance::detail
