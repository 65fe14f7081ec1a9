#include "backends/cpp/kernel_writer.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "backends/cpp/comments.hpp"
#include "backends/cpp/step_printer.hpp"

namespace stance::detail {
namespace {

bool is_column(Location location) {
  return location.base == Location::Base::word || location.base == Location::Base::wide;
}

bool is_left_over(const Step& step) {
  return step.kind == Step::Kind::leave && static_cast<Rest>(step.item) != Rest::nothing;
}

std::string label(std::uint32_t step) { return "step" + std::to_string(step); }

// A kernel of a crowd works on copies of the values, so that it can leave an agent as it was.
class CrowdPrinter : public StepPrinter {
 public:
  CrowdPrinter(const Program& program, const Routine& routine) : StepPrinter(program, routine), chart_(program) {}

  void add_shared_values() {
    add_line("[[maybe_unused]] const TickTime time = rows.time;");
    for (const Location location : used_parameters()) {
      const std::string number =
          std::to_string(location.offset / (location.base == Location::Base::wide ? sizeof(Wide) : sizeof(Word)));
      const std::string array = location.base == Location::Base::word       ? "words"
                                : location.base == Location::Base::wide     ? "wides"
                                : location.base == Location::Base::constant ? "constants"
                                                                            : "uniforms";
      add_line(is_column(location) ? std::string{type_of(location)} + "* const " + name(location) + "s = rows." +
                                         array + " + " + number + " * rows.stride;"
                                   : "const Word " + name(location) + " = rows." + array + "[" + number + "];",
               describe_location(chart_, location));
    }
  }

  void add_loads() {
    for (const Location location : used_parameters()) {
      if (is_column(location))
        add_line((is_written(location) ? "" : "const ") + std::string{type_of(location)} + " " + name(location) +
                 " = " + cell(location) + ";");
    }
    add_temporaries();
  }

  /// With a `test`, the other rows keep their values.
  void add_stores(const std::string& test) {
    for (const Location location : used_parameters()) {
      if (is_written(location))
        add_line(cell(location) + " = " + blended(test, location, name(location), cell(location)) + ";");
    }
  }

  static std::string blended(const std::string& test, Location location, const std::string& yes,
                             const std::string& no) {
    if (test.empty()) return yes;
    return (location.base == Location::Base::wide ? "masked_wide(" : "masked(") + test + ", " + yes + ", " + no + ")";
  }

 private:
  std::string cell(Location location) const { return name(location) + "s[row]"; }

  const Program& chart_;
};

// Writes the steps with `goto`. `add_other` writes those that neither compute nor jump, and `prepare` what comes first.
template <class AddOther, class Prepare>
void add_branching_steps(StepPrinter& out, const Routine& routine, AddOther add_other, Prepare prepare) {
  for (const std::uint32_t index : out.live_steps()) {
    const Step& step = routine.steps[index];
    if (out.is_jumped_to(index)) out.text += label(index) + ":\n";
    prepare(index);
    out.add_row_comment(step);
    if (step.kind == Step::Kind::compute) {
      out.add_line(out.assignment(step, out.value(step)));
    } else if (step.kind == Step::Kind::jump_unless) {
      out.add_line("if (" + out.value(step) + " == 0) goto " + label(step.item) + ";");
    } else if (step.kind == Step::Kind::jump) {
      out.add_line("goto " + label(step.item) + ";");
    } else {
      add_other(step, index);
    }
  }
}

// Finds the addresses that the steps from one branch to the next need, before any of them stores a value.
class AddressFinder {
 public:
  AddressFinder(StepPrinter& out, const Routine& routine) : out_(out), steps_(routine.steps) {}

  void operator()(std::uint32_t index) {
    if (index < end_) return;
    if (out_.is_jumped_to(index)) known_.resize(always_known_);
    do {
      for (const Location location : {steps_[index].a, steps_[index].b, steps_[index].c, steps_[index].out})
        find(location);
    } while (goes_straight_on(index++));
    if (std::exchange(end_, index) == 0) always_known_ = known_.size();
  }

 private:
  bool goes_straight_on(std::uint32_t index) const {
    return (steps_[index].kind == Step::Kind::compute || steps_[index].kind == Step::Kind::push_stamp) &&
           !out_.is_jumped_to(index + 1);
  }

  void find(Location location) {
    if (!location.is_parameter() || std::find(known_.begin(), known_.end(), location) != known_.end()) return;
    known_.push_back(location);
    out_.add_line(out_.name(location) + " = call.address(parameters[" + out_.number(location) + "]);");
  }

  StepPrinter& out_;
  const std::vector<Step>& steps_;
  std::uint32_t end_ = 0;  // of the steps whose addresses are known
  std::vector<Location> known_;
  std::size_t always_known_ = 0;  // those of the first steps
};

// Every row runs every step, so that compilers vectorise the loop. `on` is the mask of where the step counts.
void add_predicated_steps(CrowdPrinter& out, const Routine& routine) {
  for (const std::uint32_t index : out.live_steps()) {
    if (out.is_jumped_to(index)) out.add_line("Word to_" + label(index) + " = 0;");
  }
  // An assignment needs no test while all rows are on, or will be left over.
  std::set<std::uint32_t> waiting;
  for (const std::uint32_t index : out.live_steps()) {
    const Step& step = routine.steps[index];
    const std::string target = "to_" + label(step.item);
    waiting.erase(index);
    if (out.is_jumped_to(index)) out.add_line("on |= to_" + label(index) + ";");
    out.add_row_comment(step);
    if (step.has_target() && !is_left_over(routine.steps[step.item])) waiting.insert(step.item);
    if (step.kind == Step::Kind::compute) {
      const std::string test = waiting.empty() || !is_column(step.out) ? "" : "on";
      out.add_line(out.assignment(step, CrowdPrinter::blended(test, step.out, out.value(step), out.name(step.out))));
    } else if (step.kind == Step::Kind::jump_unless) {
      out.add_line("branch(on, " + target + ", " + out.value(step) + ");");
    } else if (step.kind == Step::Kind::jump) {
      out.add_line("branch(on, " + target + ", 0);");
    } else if (step.kind == Step::Kind::note_move) {
      out.add_line("moved |= on;");
    } else {
      out.add_line(is_left_over(step) ? "branch(on, left, 0);" : "on = 0;");
      if (!is_left_over(step)) waiting.insert(missing);
    }
  }
}

}  // namespace

std::string write_block_kernel(const Program& program, const Routine& routine, const std::string& name) {
  CrowdPrinter out{program, routine};
  out.add_line("STANCE_BLOCK_KERNEL Word " + name +
               "(const CrowdRows& rows, Word first, Word count, Word padded, Word* results) {");
  out.depth = 1;
  out.add_shared_values();
  out.add_line("Word any = 0;");
  out.add_line("STANCE_INDEPENDENT_ROWS");
  out.add_line("for (std::size_t row = 0; row < padded; ++row) {");
  out.depth = 2;
  out.add_loads();
  out.add_line("const Word takes_part = mask_if(word_of(static_cast<Word>(row) - first < count));");
  out.add_line("Word on = ~0U, moved = 0, left = 0;");
  add_predicated_steps(out, routine);
  out.add_line("[[maybe_unused]] const Word has_ticked = takes_part & ~left;");
  out.add_stores("has_ticked");
  out.add_line(
      "any |= results[row] = (moved & has_ticked & RowResult::moved) | (left & takes_part & RowResult::left);");
  return out.text + "  }\n  return any;\n}\n";
}

std::string write_row_kernel(const Program& program, const Routine& routine, const std::string& name) {
  CrowdPrinter out{program, routine};
  out.add_line("Word " + name + "(const CrowdRows& rows, [[maybe_unused]] std::size_t row) {");
  out.depth = 1;
  out.add_shared_values();
  out.add_loads();
  out.add_line("[[maybe_unused]] Word result = RowResult::ticked;");
  bool can_end = false;
  add_branching_steps(
      out, routine,
      [&](const Step& step, std::uint32_t /*index*/) {
        const bool ends = step.kind == Step::Kind::leave && !is_left_over(step);
        out.add_line(ends                 ? "goto end;"
                     : is_left_over(step) ? "return RowResult::left;"
                                          : "result = RowResult::moved;");
        can_end = can_end || ends;
      },
      [](std::uint32_t /*index*/) {});
  if (!can_end) return out.text + "}\n";
  out.text += "end:\n";
  out.add_stores("");
  return out.text + "  return result;\n}\n";
}

std::string write_machine_kernel(const Program& program, const Routine& routine, const std::string& name) {
  constexpr std::array rests{"first_settling", "last_settling", "nothing"};
  StepPrinter out{program, routine};
  out.add_line("Rest " + name + "(RoutineCall& call, [[maybe_unused]] const Location* parameters) {");
  out.depth = 1;
  for (const Location location : out.used_parameters())
    out.add_line("Byte* " + out.name(location) + " = nullptr;", describe_location(program, location));
  out.add_line("[[maybe_unused]] const TickTime& time = call.time;");
  out.add_line("[[maybe_unused]] Rest rest = Rest::nothing;");
  out.add_temporaries();
  add_branching_steps(
      out, routine,
      [&](const Step& step, std::uint32_t index) {
        if (step.kind == Step::Kind::leave)
          return out.add_line(std::string{"return Rest::"} + rests.at(step.item) + ";");
        if (step.kind == Step::Kind::push_stamp) {
          return out.add_line("push_stamp(" + out.name(step.out) + ", " + out.operand(step.a, "Word") + ", " +
                              out.operand(step.b, "Word") + ", " + out.operand(step.c, "Word") + ");");
        }
        out.add_line("rest = call.perform(call, " + std::to_string(index) + ");");
        out.add_line("if (rest < Rest::next_step) return rest;");
        if (step.has_target()) out.add_line("if (rest == Rest::next_state) goto " + label(step.item) + ";");
      },
      AddressFinder{out, routine});
  return out.text + "}\n";
}

}  // namespace stance::detail
