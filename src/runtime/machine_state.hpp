// The state of a Machine. Together with its clock, it is all that a copy takes.
#pragma once

#include "runtime/event_table.hpp"
#include "runtime/execution_context.hpp"
#include "runtime/shared_variables.hpp"
#include "stance/machine.hpp"

namespace stance::detail {

struct MachineState {
  /// What stays the same while the machine runs, and so is shared by its copies.
  struct Setup {
    std::shared_ptr<const Program> program;
    MachineOptions options;
    std::vector<Word> constants;
  };

  struct Letter {
    double due = 0;
    std::uint32_t events = 0;  // in the event table
    AgentId sender{};
    Type type = Type::unknown;
    Word value = 0;
    std::optional<Payload> payload{};  // if C++ sent it
    bool withdrawn = false;
  };

  /// The mail that the machine has sent to itself.
  struct Mail {
    EventTable event_table;
    std::vector<Letter> letters;  // in the order of their due times, and then of sending
    std::size_t postponed = 0;    // how many of the first letters wait for the next tick, though they are due
    bool warned_of_rounds = false;

    /// The letter as its recipient gets it. Only a save needs the label (see OwnedEvents).
    IncomingMessage open(const Letter& letter, bool with_label = false) const {
      const OwnedEvents& events = event_table[letter.events];
      return {
          with_label ? events.with_label() : events.events(), events.keys(), letter.sender, letter.type, letter.value,
          letter.payload ? &*letter.payload : nullptr,        true};
    }
  };

  MachineState() = default;
  /// A state whose slots are all 0.
  MachineState(const OwnerAndChart& chart, MachineOptions&& options, Host& host);

  const Program& program() const { return *setup->program; }
  const MachineOptions& options() const { return setup->options; }

  /// `owner` is the machine's Owner. It may be null where none of the game's C++ will run.
  Agent agent(void* owner) {
    void* chart_owner = owner == nullptr ? nullptr : static_cast<std::byte*>(owner) + owner_offset;
    return {{&program(), words.data(), 1, lists.data()},
            setup->constants.data(),
            wides.data(),
            &status,
            options().id,
            chart_owner,
            &clock,
            &kept};
  }

  std::shared_ptr<Setup> setup;     // null until it starts
  std::ptrdiff_t owner_offset = 0;  // from the machine's Owner to the chart's
  float fixed_dt = 0;
  Status status = Status::absent;
  /// If it is false, the machine may be frozen, have a time scale or keep messages, so hooks are not called directly.
  bool is_plain = true;
  AgentClock clock;
  std::vector<Word> words;
  std::vector<Wide> wides;
  std::vector<std::vector<Word>> lists;
  std::optional<std::string> entry;  // the state that `go` named before the start
  Mail mail;
  KeptMessages kept;
  SharedVariables shared;
};

}  // namespace stance::detail
