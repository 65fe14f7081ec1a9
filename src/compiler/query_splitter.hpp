// Sorts the instructions of a group function by what they depend on: the asker, the member, or both. See Query.
#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "compiler/code_builder.hpp"

namespace stance::detail {

class QuerySplitter {
 public:
  /// `member` is the temporary that stands for `it`.
  QuerySplitter(CodeBuilder& builder, Operand member, Query& query);

  /// Moves those of the builder's new instructions that depend on the member into the query. Returns the query's
  /// operand for their result.
  Operand take(Operand result);

  /// Gives the query its arguments and, if its test has one, its circle.
  void finish();

 private:
  bool depends_on_member(Operand operand) const;
  Operand translate(Operand operand);
  void move(Instruction instruction);
  void find_circle(Operand test);

  CodeBuilder& out_;
  Query& query_;
  std::uint32_t start_;  // of the instructions that have not been sorted yet
  std::vector<Typed> arguments_;
  std::unordered_map<std::uint32_t, Operand> columns_;  // by the builder's temporary
  std::map<std::uint64_t, Operand> own_properties_;     // the column of each property of `it`
};

}  // namespace stance::detail
