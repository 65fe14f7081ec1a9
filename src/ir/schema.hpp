// The schema of an agent's state: a list of every slot that an agent of one chart has. The layout, hashes, saves and
// reloads all work from this list. A chart has only the slots that it needs.
#pragma once

#include "ir/code.hpp"

namespace stance::detail {

/// A position in an agent's array of words, or in its array of wide values. It is `missing` where a chart has no need
/// of the slot.
using Slot = std::uint32_t;

enum class SlotKind : std::uint8_t {
  variable,       // a variable that the author declared
  hidden,         // a variable of the engine's own, whose name is in parentheses
  random_stream,  // the state of the agent's random numbers
  lanes,          // the active innermost states
  trail_stamps,   // the latest stamp that any trail gave out, and then for each position its order in the trail, or 0
  trail_list,     // in place of the stamps: the number of a list that holds the trail
  history,        // a copy of a state's lanes, from when it was last left
  entry_time,     // when a state was entered
  timer,          // a timer's mark, or its first length
  locals,         // the `Locals` of a C++ state
};

struct SlotInfo {
  SlotKind kind = SlotKind::variable;
  StateIndex state = 0;    // the state that it belongs to
  std::uint32_t size = 1;  // in words, or in wide values
  Slot slot = missing;
  // The rest is for variables, hidden ones included. Every other slot starts as 0.
  std::string name{};
  Type type = Type::unknown;
  std::optional<Expression> start{};
  Native getter{};        // if the variable is bound to the owner
  Native setter{};        // unless that binding is read-only
  std::uint64_t key = 0;  // of its name and its type, by which other charts find it

  /// Whether it is in the array of wide values.
  bool is_wide() const {
    return kind == SlotKind::random_stream || kind == SlotKind::entry_time || kind == SlotKind::timer;
  }
  /// Whether it has a value only while its state is active. States that exclude each other then share the space, and a
  /// save holds the value only for an active state.
  bool ends_with_state() const {
    return kind == SlotKind::entry_time || kind == SlotKind::timer || kind == SlotKind::locals;
  }
};

/// A value that one agent's variable starts with, in place of the variable's own `start`.
struct StartOverride {
  Slot variable = 0;
  Expression value{};
  std::optional<Word> given{};  // by C++, in place of `value`
};

class Schema {
 public:
  static constexpr Slot random_stream = 0;

  /// Adds a slot and returns its index in `slots`. Slots of one kind are added together, in the order of SlotKind,
  /// except that each state's times stand together. A slot that does not end with its state gets its position at once,
  /// so a variable's index is also its position. Other slots may take the position of a bound variable.
  std::uint32_t add(SlotInfo info) {
    std::uint32_t& used = info.is_wide() ? wides : words;
    if (!info.ends_with_state()) info.slot = std::exchange(used, used + info.size);
    ++counts_[static_cast<std::size_t>(info.kind)];
    return append(slots, std::move(info));
  }

  /// The author's variables, in the order of declaration.
  std::span<const SlotInfo> variables() const { return of_kinds(SlotKind::variable, SlotKind::variable); }
  /// The author's variables and then the hidden ones. Saves and reloads match these by name and type.
  std::span<const SlotInfo> named() const { return of_kinds(SlotKind::variable, SlotKind::hidden); }

  std::span<const SlotInfo> histories() const { return of_kinds(SlotKind::history, SlotKind::history); }
  /// Each of these slots holds the number of a list of words, which can grow. Whoever stores the agent stores its
  /// lists.
  std::span<const SlotInfo> lists() const { return of_kinds(SlotKind::trail_list, SlotKind::trail_list); }

  /// A Machine keeps its words and then its wide values in one piece of memory. These are offsets in it, in bytes.
  static std::uint32_t offset_of_word(Slot slot) { return slot * std::uint32_t{sizeof(Word)}; }
  std::uint32_t offset_of_wide(Slot slot) const { return offset_of_word(words + words % 2 + 2 * slot); }

  std::vector<SlotInfo> slots;
  std::uint32_t words = 0;  // the size of an agent's array of words
  std::uint32_t wides = 0;  // the size of its array of wide values

 private:
  std::span<const SlotInfo> of_kinds(SlotKind first, SlotKind last) const {
    Range range;
    for (std::size_t kind = 0; kind <= static_cast<std::size_t>(last); ++kind) {
      (kind < static_cast<std::size_t>(first) ? range.first : range.count) += counts_[kind];
    }
    return range.of(slots);
  }

  std::array<std::uint32_t, static_cast<std::size_t>(SlotKind::locals) + 1> counts_{};
};

}  // namespace stance::detail
