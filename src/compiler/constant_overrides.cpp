#include "compiler/constant_overrides.hpp"

#include "compiler/compile.hpp"

namespace stance::detail {
namespace {

bool is_number_type(Type type) { return type == Type::integer || type == Type::real; }

class ConstantOverrider {
 public:
  ConstantOverrider(std::span<const ConstantDraft> overrides, WorldDraft& world, Diagnostics& errors)
      : overrides_(overrides), world_(world), errors_(errors), is_used_(overrides.size()) {
    for (std::size_t index = 0; index < overrides.size(); ++index) {
      const auto& [name, value] = overrides[index];
      if (!by_name_.add(name.text, index)) errors.error(name, quoted(name.text) + " is given a value twice");
      if (value.blank()) errors.error(value, "the constant " + quoted(name.text) + " needs a value");
    }
  }

  void run() {
    if (errors_.failed()) return;
    apply({}, world_.shared.constants, {});
    for (ChartDraft& chart : world_.charts)
      apply(chart.name.text + '.', chart.declarations.constants, world_.shared.constants);
    for (std::size_t index = 0; index < overrides_.size(); ++index) {
      if (!is_used_[index] && !errors_.full()) report_unknown(overrides_[index].name);
    }
  }

 private:
  // A name with its sheet wins over the name alone.
  const ConstantDraft* find(const std::string& prefix, const std::string& name) {
    const ConstantDraft* found = nullptr;
    for (const std::size_t* index : {by_name_.find(name), by_name_.find(prefix + name)}) {
      if (index == nullptr) continue;
      is_used_[*index] = true;
      found = &overrides_[*index];
    }
    return found;
  }

  // Returns a program that knows the types. Errors are left for the world's compilation to report.
  static std::shared_ptr<const Program> declare(std::vector<ConstantDraft> earlier,
                                                const std::vector<ConstantDraft>& constants) {
    earlier.insert(earlier.end(), constants.begin(), constants.end());
    Compilation ignored;
    return compile_declarations({std::move(earlier)}, {}, ignored);
  }

  void apply(const std::string& prefix, std::vector<ConstantDraft>& constants,
             const std::vector<ConstantDraft>& earlier) {
    std::shared_ptr<const Program> before;
    std::vector<ConstantDraft*> changed;
    for (ConstantDraft& constant : constants) {
      const ConstantDraft* given = find(prefix, constant.name.text);
      if (given == nullptr) continue;
      if (before == nullptr) before = declare(earlier, constants);
      constant.value = given->value;
      changed.push_back(&constant);
    }
    if (changed.empty()) return;
    const std::shared_ptr<const Program> after = declare(earlier, constants);
    for (ConstantDraft* constant : changed) keep_type(*constant, *before, *after);
  }

  void keep_type(ConstantDraft& constant, const Program& before, const Program& after) {
    const Symbol* old_symbol = before.symbols.find(constant.name.text);
    const Symbol* new_symbol = after.symbols.find(constant.name.text);
    if (old_symbol == nullptr || new_symbol == nullptr) return;
    const Type was = old_symbol->type;
    const Type is = new_symbol->type;
    std::string& text = constant.value.text;
    if (was == Type::real && is == Type::integer) text = is_digits(text) ? text + ".0" : "(" + text + ") * 1.0";
    if (was == is || was == Type::unknown || is == Type::unknown || (is_number_type(was) && is_number_type(is))) return;
    errors_.error(constant.value, quoted(constant.name.text) + " is " + before.describe(was) + ", but " + quoted(text) +
                                      " is " + after.describe(is));
  }

  void report_unknown(const Cell& name) {
    const std::string_view plain = std::string_view{name.text}.substr(name.text.rfind('.') + 1);
    Suggestion suggestion{name.text};
    std::string advice = "; only a row of a constants table can be given another value";
    const auto consider = [&](const Declarations& declarations, const std::string& prefix) {
      for (const ConstantDraft& constant : declarations.constants) {
        suggestion.consider(constant.name.text).consider(prefix + constant.name.text);
        if (same_name(constant.name.text, plain))
          advice = "; did you mean " + quoted(prefix + constant.name.text) + "?";
      }
      for (const VariableDraft& variable : declarations.variables) {
        if (same_name(variable.name.text, plain)) advice = "; it is a variable, so let a constant be its start";
      }
    };
    consider(world_.shared, {});
    for (const ChartDraft& chart : world_.charts) consider(chart.declarations, chart.name.text + '.');
    if (same_name(name.text, "seed") || same_name(name.text, "rate"))
      advice = "; a test names its own as " + quoted('(' + fold(name.text) + ')');
    errors_.error(name, "unknown constant " + quoted(name.text) + suggestion.text(advice));
  }

  std::span<const ConstantDraft> overrides_;
  WorldDraft& world_;
  Diagnostics& errors_;
  NameTable<std::size_t> by_name_;
  std::vector<bool> is_used_;
};

}  // namespace

void override_constants(std::span<const ConstantDraft> overrides, WorldDraft& world, Diagnostics& errors) {
  if (!overrides.empty()) ConstantOverrider{overrides, world, errors}.run();
  for (const ConstantDraft& given : overrides) {
    std::erase_if(world.overrides, [&](const ConstantDraft& old) { return same_name(old.name.text, given.name.text); });
    world.overrides.push_back(given);
  }
}

}  // namespace stance::detail
