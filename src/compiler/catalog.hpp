// The variables, options and states of all charts of a world, for the cells that look at other agents.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ir/program.hpp"

namespace stance::detail {

/// It reads the charts only when it is first used, so a world that has no such cell pays nothing.
class Catalog {
 public:
  /// A name, as the first chart that has it declares it.
  struct Entry {
    const Program* chart = nullptr;
    Symbol symbol{};
    const Program* other_chart = nullptr;  // one that declares the name with another type
    Type other_type = Type::unknown;
  };

  /// What it borrows must outlive its use.
  struct Sources {
    const WorldDraft* sheets = nullptr;
    std::vector<const Program*> built{};  // Each stands in place of its sheet.
    /// While a Builder's chart is compiled, the name of its sheet. That chart is then one of the sources too.
    std::optional<std::string> own_sheet{};
  };

  Catalog() = default;
  explicit Catalog(Sources sources) : sources_(std::move(sources)) {}

  /// `asker` is the chart that is being compiled. It must have declared its variables.
  const Catalog& read(const Program& asker);

  const NameTable<Entry>& variables() const { return variables_; }
  const NameTable<Entry>& options() const { return options_; }
  const NameTable<const Program*>& charts() const { return by_name_; }

  /// Whether a sheet could not be read in full, which this compilation also reports. A name that is not found is then
  /// no further mistake.
  bool lacks_names() const { return lacks_names_; }

  /// Whether the path of some chart's state ends in these whole names.
  bool has_state(std::string_view path) const;
  std::string suggest_state(std::string_view path) const;

 private:
  void add(const Program& chart);

  Sources sources_;
  bool is_read_ = false;
  bool lacks_names_ = false;
  std::vector<std::shared_ptr<Program>> declared_;  // the sheets, with only their states and their data
  std::vector<const Program*> charts_;
  NameTable<const Program*> by_name_;
  NameTable<Entry> variables_;
  NameTable<Entry> options_;
};

}  // namespace stance::detail
