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
  QuerySplitter(CodeBuilder& builder, Query& query) : out_(builder), query_(query) {}

  /// The loop's code must be the builder's latest. All of it that depends on the member moves into the query, which
  /// also gets its arguments and, if its test has one, its circle.
  void split(const Query::Loop& loop);

 private:
  Operand take(std::span<const Instruction> added, Operand result);
  bool depends_on_member(Operand operand) const;
  Operand translate(Operand operand);
  void move(Instruction instruction);
  void find_circle(Operand test);

  CodeBuilder& out_;
  Query& query_;

  std::vector<Typed> arguments_;
  std::unordered_map<std::uint32_t, Operand> columns_;  // by the builder's temporary
  std::map<std::uint64_t, Operand> own_properties_;     // the column of each property of `it`
};

}  // namespace stance::detail
