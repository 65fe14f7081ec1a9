// A view of one agent's state, wherever it is stored.
#pragma once

#include <bit>

#include "ir/configuration.hpp"
#include "runtime/agent_clock.hpp"
#include "runtime/game_mistakes.hpp"
#include "runtime/kept_messages.hpp"
#include "stance/detail/words.hpp"
#include "stance/record.hpp"

namespace stance::detail {

struct Agent : Configuration {
  Word* constants = nullptr;
  Wide* wides = nullptr;
  Status* status = nullptr;
  AgentId id{};
  void* owner = nullptr;
  /// Other agents may have the same clock, so change it only through Host::own_clock.
  AgentClock* clock = nullptr;
  KeptMessages* kept = nullptr;  // It may be null until Host::kept_messages is called.

  bool running() const { return *status == Status::running; }
  bool has_kept_messages() const { return kept != nullptr && !kept->empty(); }
  Wide& wide(Slot slot) const { return wides[slot * stride]; }
  double time(Slot slot) const { return std::bit_cast<double>(wide(slot)); }
  void set_time(Slot slot, double ticks) const { wide(slot) = std::bit_cast<Wide>(ticks); }
  std::uint64_t draw() const { return next_draw(wide(Schema::random_stream)); }

  /// A variable that is bound to the owner is read from there. `host` hears if its value does not fit.
  Word get(const SlotInfo& variable, Host* host = nullptr) const {
    return variable.getter ? call(variable.getter, 0, host) : (*this)[variable.slot];
  }

  void set(const SlotInfo& variable, Word word, Host* host = nullptr) const {
    if (!variable.getter) (*this)[variable.slot] = word;
    if (variable.setter) call(variable.setter, word, host);
  }

  Word call(const Native& accessor, Word word, Host* host) const {
    const Frame frame{.word = word};
    const Word result = accessor(frame, owner);
    if (frame.is_cut && host != nullptr) report_cut_integer(*program, accessor, *host);
    return result;
  }

  /// The ticks since the state was entered. Only an input can ask this of a state that keeps no entry time. That state
  /// is the global one, and the result is then the ticks since the world began.
  double lasted(StateIndex state) const {
    return info(state).entry_time == missing ? clock->now : clock->now - time(info(state).entry_time);
  }
};

}  // namespace stance::detail
