// The variables that exist once in a world, or in a machine.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stance/record.hpp>
#include <vector>

#include "base/key_table.hpp"
#include "ir/program.hpp"

namespace stance::detail {

class Host;

/// Charts that were built apart share a variable if they give it the same name and type.
class SharedVariables {
 public:
  /// Adds those of a chart's shared variables that are not here yet, and gives them their starts.
  void add(const Program& chart, double rate, Host& host);

  std::uint32_t size() const { return size_of(values_); }
  bool empty() const { return values_.empty(); }

  /// The variable that a chart knows by this index. The chart must have been added.
  Word& of(const Program& chart, std::uint32_t index) {
    return values_[table_->by_key.find(chart.shared_variables()[index].key)];
  }

  // The rest takes an index below `size`.

  /// `missing` if there is no variable of this name.
  std::uint32_t find(const Name& name) const;
  const SlotInfo& info(std::uint32_t index) const { return *table_->variables[index].info; }
  /// It has the variable's options.
  const Program& program(std::uint32_t index) const { return *table_->variables[index].globals; }
  Word word(std::uint32_t index) const { return values_[index]; }
  Word& word(std::uint32_t index) { return values_[index]; }
  Value get(std::uint32_t index, OptionAs option_as = OptionAs::name) const;

  /// If the variable is unknown, or cannot take the value, it reports an error and returns false.
  bool set(const Name& name, const Value& value, Host& host);

  /// Takes a value from a save, or from before a reload. Returns false if no variable has that name and type now.
  bool keep(std::string_view name, const Value& value);
  void keep_all(const SharedVariables& old);

 private:
  struct Variable {
    std::shared_ptr<const Program> globals;
    const SlotInfo* info;
  };
  struct Table {
    std::vector<Variable> variables;
    KeyTable by_key;
    NameTable<std::vector<std::uint32_t>> by_name;
  };

  std::shared_ptr<const Table> table_;  // null while there are none
  std::vector<Word> values_;
};

}  // namespace stance::detail
