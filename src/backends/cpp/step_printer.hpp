// What all kinds of kernel have in common: the names of values, the calls of operations, and the comments on rows.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ir/routine.hpp"

namespace stance::detail {

class StepPrinter {
 public:
  StepPrinter(const Program& program, const Routine& routine);

  /// The steps that can be reached, by their numbers.
  const std::vector<std::uint32_t>& live_steps() const { return live_steps_; }
  bool is_jumped_to(std::uint32_t step) const { return is_jumped_to_[step]; }
  /// Those of Routine::parameters that these steps use.
  const std::vector<Location>& used_parameters() const { return used_; }
  bool is_written(Location location) const;

  /// Its place in Routine::parameters.
  std::string number(Location parameter) const;
  /// In a Machine's kernel, the address of a parameter. In any other, the name of its copy.
  std::string name(Location location) const;
  static std::string_view type_of(Location location) { return location.base == Location::Base::wide ? "Wide" : "Word"; }
  std::string operand(Location location, std::string_view type) const;
  /// The expression for `op(a, b, c)`.
  std::string value(const Step& step) const;
  /// The statement that gives the step's `out` a value.
  std::string assignment(const Step& step, const std::string& value) const;

  void add_line(std::string_view line);
  void add_line(std::string_view line, std::string_view comment);
  void add_temporaries();
  /// Adds the row of the step as a comment, unless the step before came from the same row.
  void add_row_comment(const Step& step);

  std::string text;
  int depth = 0;

 private:
  std::string literal(Location location, bool is_float) const;

  const Program& program_;
  const Routine& routine_;
  std::vector<Location> parameters_;
  std::vector<Location> used_;
  std::vector<std::uint32_t> live_steps_;
  std::vector<bool> is_jumped_to_;
  std::uint32_t rule_ = missing;
};

}  // namespace stance::detail
