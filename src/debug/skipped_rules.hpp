// Finds the rules that were due, but were not tried because another rule had been chosen.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "runtime/execution_context.hpp"

namespace stance::detail {

struct SkippedRule {
  const Rule* rule = nullptr;
  const Rule* winner = nullptr;
  std::optional<std::size_t> false_part{};  // It is set if the rule's `if` is false, so that it lost nothing.
  bool has_no_winner = false;               // It has a `best` that would have been passed over, so it lost nothing.
};

/// `winners` are the rules that have just been chosen, and `moves` are about to be taken for them. They may also be the
/// rules that defer the message, with no moves. The agent does not change: an `if` or a `best` that would draw a number
/// or call the game is not evaluated, and counts as true.
std::vector<SkippedRule> find_skipped_rules(const ExecutionContext& context, std::span<const Rule* const> winners,
                                            std::span<const Move> moves);

}  // namespace stance::detail
