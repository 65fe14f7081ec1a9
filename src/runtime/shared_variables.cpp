#include "runtime/shared_variables.hpp"

#include <algorithm>

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "runtime/interpreter.hpp"
#include "runtime/values.hpp"

namespace stance::detail {

void SharedVariables::add(const Program& chart, double rate, Host& host) {
  const std::shared_ptr<const Program>& globals = chart.world_names->globals;
  const auto is_new = [&](const SlotInfo& info) {
    return table_ == nullptr || table_->by_key.find(info.key) == missing;
  };
  const std::span<const SlotInfo> declared = chart.shared_variables();
  if (std::none_of(declared.begin(), declared.end(), is_new)) return;

  const auto table = table_ == nullptr ? std::make_shared<Table>() : std::make_shared<Table>(*table_);
  ConstantEvaluation starts{*globals, rate, host};
  for (const SlotInfo& info : declared) {
    if (!is_new(info)) continue;
    if (!table->by_name.add(info.name, {})) {
      host.report_once(diagnose(Severity::error, {}, {},
                                "the chart " + quoted(chart.name) + " gives the shared variable " + quoted(info.name) +
                                    " another type than an earlier chart, so the two do not share it"));
    }
    table->by_name.at(info.name).push_back(append(table->variables, {globals, &info}));
    values_.push_back(info.start ? starts.evaluate(globals->code, *info.start) : 0);
  }
  std::vector<KeyTable::Entry> keys;
  for (const Variable& variable : table->variables) keys.push_back({variable.info->key, size_of(keys)});
  table->by_key = KeyTable{keys};
  table_ = table;
}

std::uint32_t SharedVariables::find(const Name& name) const {
  const std::vector<std::uint32_t>* indices = empty() ? nullptr : table_->by_name.find_named(name);
  return indices == nullptr ? missing : indices->front();
}

Value SharedVariables::get(std::uint32_t index, OptionAs option_as) const {
  const Program& globals = *table_->variables[index].globals;
  const Type type = info(index).type;
  const bool as_number = type >= Type::first_options && option_as == OptionAs::number;
  return to_value(as_number ? Type::integer : type, values_[index], globals, globals.code);
}

bool SharedVariables::set(const Name& name, const Value& value, Host& host) {
  const std::uint32_t index = find(name);
  std::string fault;
  if (index == missing) {
    Suggestion suggestion{name.name()};
    if (!empty()) suggestion.consider_all(table_->by_name.names());
    fault = "unknown shared variable " + quoted(name.name()) + suggestion.text();
  } else if (const Program& globals = *table_->variables[index].globals;
             const std::optional<Word> word = to_word(value, info(index).type, globals)) {
    values_[index] = *word;
    return true;
  } else {
    fault = explain_wrong_type(info(index), value, globals, host);
  }
  host.report(diagnose(Severity::error, {}, {}, fault));
  return false;
}

bool SharedVariables::keep(std::string_view name, const Value& value) {
  const std::vector<std::uint32_t>* indices = empty() ? nullptr : table_->by_name.find(name);
  if (indices == nullptr) return false;
  for (const std::uint32_t index : *indices) {
    const std::optional<Word> word = to_word(value, info(index).type, *table_->variables[index].globals);
    if (!word || get(index).index() != value.index()) continue;
    values_[index] = *word;
    return true;
  }
  return false;
}

void SharedVariables::keep_all(const SharedVariables& old) {
  for (std::uint32_t index = 0; index < old.size(); ++index) keep(old.info(index).name, old.get(index));
}

}  // namespace stance::detail
