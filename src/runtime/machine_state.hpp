// The state of a Machine: with its clock, all that a copy takes.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/event_table.hpp"
#include "runtime/execution_context.hpp"
#include "stance/machine.hpp"

namespace stance::detail {

struct Life {
  /// What stays the same while it runs, and so is shared by its copies.
  struct Setup {
    std::shared_ptr<const Program> program;
    MachineOptions options;
    std::vector<Word> constants;
  };

  struct Letter {
    double due = 0;
    std::uint32_t signal = 0;
    AgentId sender{};
    Type type = Type::unknown;
    Word value = 0;
    std::optional<Payload> payload{};  // if C++ sent it
    bool withdrawn = false;
  };

  const Program& program() const { return *setup->program; }
  const MachineOptions& options() const { return setup->options; }

  /// `owner` is the machine's; it may be null where no C++ of the game's will run.
  Agent agent(void* owner) {
    void* chart_owner = owner == nullptr ? nullptr : static_cast<std::byte*>(owner) + owner_offset;
    return {&program(), setup->constants.data(), words.data(), wides.data(), 1, &status, options().id, chart_owner};
  }

  Arrival arrival(const Letter& letter) const {
    const Signal& signal = signals[letter.signal];
    return {signal.events(),
            signal.keys(),
            letter.sender,
            letter.type,
            letter.value,
            letter.payload ? &*letter.payload : nullptr,
            true};
  }

  /// The same with its label, to be saved.
  Arrival contents(const Letter& letter) const {
    Arrival whole = arrival(letter);
    whole.events = signals[letter.signal].with_label();
    return whole;
  }

  std::shared_ptr<Setup> setup;     // null until it starts
  std::ptrdiff_t owner_offset = 0;  // from the machine's Owner to the chart's
  float fixed_dt = 0;
  Status status = Status::absent;
  bool warned_of_rounds = false;
  std::vector<Word> words;
  std::vector<Wide> wides;
  std::optional<std::string> entry;
  SignalTable signals;
  std::vector<Letter> letters;  // in order of due time, then of sending
  std::size_t postponed = 0;    // how many of the first wait for the next tick, though they are due
};

}  // namespace stance::detail
