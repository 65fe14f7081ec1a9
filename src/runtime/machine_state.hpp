// The state of a Machine that has a runtime: its MachineData, and all that does not fit in there.
#pragma once

#include "runtime/event_table.hpp"
#include "runtime/execution_context.hpp"
#include "runtime/machine_pool.hpp"
#include "runtime/shared_variables.hpp"

namespace stance::detail {

struct MachineState {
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
    bool is_used = false;  // If it is false, all of the above are as they were made.

    /// The letter as its recipient gets it. Only a save needs the label (see OwnedEvents).
    IncomingMessage open(const Letter& letter, bool with_label = false) const {
      const OwnedEvents& events = event_table[letter.events];
      return {
          with_label ? events.with_label() : events.events(), events.keys(), letter.sender, letter.type, letter.value,
          letter.payload ? &*letter.payload : nullptr,        true};
    }
  };

  /// Empties all but the data and the clock.
  void clear();
  /// Makes the lists and the shared variables that a new agent of the data's chart needs.
  void add_storage(Host& host);

  const MachineSetup& setup() const { return *data->setup(); }
  const Program& program() const { return setup().program; }
  const MachineOptions& options() const { return setup().options; }
  AgentId id() const { return data->id; }

  /// `owner` is the machine's Owner. It may be null where none of the game's C++ will run.
  Agent agent(void* owner) {
    Agent agent = agent_of(*data, owner);
    agent.lists = lists.data();
    agent.clock = &clock;
    agent.kept = &kept;
    return agent;
  }

  /// Such a view has no lists, clock or kept messages.
  static Agent agent_of(MachineData& data, void* owner) {
    MachineSetup& setup = *data.setup();
    Byte* const slots = data.slots();
    return {{&setup.program, reinterpret_cast<Word*>(slots)},
            setup.constants.data(),
            reinterpret_cast<Wide*>(slots + setup.wides_offset),
            &data.status,
            data.id,
            owner == nullptr ? nullptr : static_cast<std::byte*>(owner) + setup.owner_offset};
  }

  /// Whether it has no freeze, no time scale and no kept message.
  bool is_plain() const {
    return clock.timescale == 1 && clock.frozen_until == 0 && !clock.misses_tick && kept.empty();
  }

  MachineData* data = nullptr;
  AgentClock clock;
  std::vector<std::vector<Word>> lists;
  std::optional<std::string> entry;  // the state that `go` named before the start
  Mail mail;
  KeptMessages kept;
  SharedVariables shared;
};

}  // namespace stance::detail
