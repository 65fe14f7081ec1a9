// Turns instructions into the steps of a routine.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "ir/routine.hpp"

namespace stance::detail {

/// Each function that returns a bool returns false if a routine cannot do that. `undo` then removes what it wrote.
class StepWriter {
 public:
  using Label = std::uint32_t;

  StepWriter(const Program& program, std::vector<Range>* uniforms);

  Label new_label() { return append(places_, missing); }
  void place(Label label);
  void jump(Label label) { add({.kind = Step::Kind::jump, .item = label}); }
  void jump_unless(Location test, Label label);
  void jump_unless(StepOp op, Location a, Location b, Label label) {
    add({Step::Kind::jump_unless, op, {}, a, b, {}, label});
  }
  void jump_unless_active(StateIndex state, Label label);
  /// Only a crowd has these. A Machine that has observers runs no routine.
  void jump_if_changes_are_observed(Label label);
  void add(Step step);

  /// Starts the steps of a rule. No temporary keeps its value, except those below `kept_temporaries`.
  void begin_rule(std::uint32_t rule, std::uint32_t kept_temporaries = 0);
  std::uint32_t rule() const { return rule_; }
  std::uint32_t temporaries() const { return temporaries_; }

  bool write(Range code);
  /// The value of an operand of the code that was written last.
  Location read(Operand operand);
  Location literal(Word value);
  Location to_temporary(StepOp op, Location a = {}, Location b = {}, Location c = {});
  static Location word(Slot slot) { return {Location::Base::word, slot * std::uint32_t{sizeof(Word)}}; }
  void compute(Location out, StepOp op, Location a = {}, Location b = {}, Location c = {}) {
    add({Step::Kind::compute, op, out, a, b, c});
  }

  std::size_t size() const { return routine_.steps.size(); }
  void undo(std::size_t size);
  Routine finish();

 private:
  // A Machine reads and writes a bool as one byte, so that the same steps serve a slot and a member.
  struct Place {
    Location location;
    bool is_bool = false;
  };

  bool write_instruction(std::uint32_t index);
  bool write_timer(const Instruction& instruction);
  bool write_member(const Instruction& instruction);
  bool write_uniform(std::uint32_t index);
  void write_in_state(const Instruction& instruction);
  void write_lane(StateIndex state, StateIndex value);
  Location draw();
  void fuse_products();

  static Location wide(Slot slot) { return {Location::Base::wide, slot * std::uint32_t{sizeof(Wide)}}; }
  Place place_of(Operand operand);
  Location read(const Place& place);
  void set(Operand out, StepOp op, Location a = {}, Location b = {}, Location c = {});
  void store(const Place& place, Location value);
  Step* last_step();

  // Code under a skip runs anyway, since nobody can tell. Only its draws must not happen.
  struct Skip {
    std::uint32_t end;
    Op op;
    Location test;
  };

  const Program& program_;
  std::vector<Range>* uniforms_;
  std::unordered_map<const void*, Place> members_;  // by the object of their binding
  Routine routine_;
  std::map<Word, std::uint32_t> literal_numbers_{{0, 0}};
  std::vector<std::uint32_t> places_;  // of the labels
  std::size_t last_place_ = 0;
  std::map<std::uint32_t, Place> values_;  // of the chart's temporaries
  std::vector<Skip> skips_;
  std::uint32_t temporaries_ = 0;
  std::uint32_t rule_ = missing;
};

}  // namespace stance::detail
