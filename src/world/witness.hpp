// How a recording hears of what the game puts into a world between steps.
#pragma once

#include <cstdint>
#include <span>

#include "ir/program.hpp"
#include "stance/world.hpp"

namespace stance::detail {

/// A call to World, with those of its arguments that its kind has.
struct Deed {
  // Recordings hold these numbers.
  enum class Kind : std::uint8_t {
    step,
    deliver,
    send,
    cancel,
    go,
    set,
    spawn,
    remove,
    join,
    leave,
    input,
    restore,
    load
  };

  Kind kind = Kind::step;
  AgentId agent{};
  Name name = std::string_view{""};  // of a recipient, a state, a variable, a new agent or a group
  std::span<const Event> events{};
  SendOptions mail{};
  Value value{};
  const Program* program = nullptr;
  void* owner = nullptr;
  const SpawnOptions* start = nullptr;
  Input input{};
};

class Witness {
 public:
  virtual ~Witness() = default;

  virtual void before(const Deed& deed) = 0;
  virtual void after() = 0;
  /// The game has been handed this column to write in.
  virtual void lend_column(std::size_t crowd, Slot variable) = 0;
};

/// Tells the witness, if there is one, of a deed that lasts as long as this does.
class Testimony {
 public:
  template <class MakeDeed>
  Testimony(Witness* witness, MakeDeed make_deed) : witness_(witness) {
    if (witness_ != nullptr) witness_->before(make_deed());
  }
  Testimony(Witness* witness, Deed::Kind kind) : Testimony(witness, [=] { return Deed{kind}; }) {}
  Testimony(const Testimony&) = delete;
  Testimony& operator=(const Testimony&) = delete;
  ~Testimony() {
    if (witness_ != nullptr) witness_->after();
  }

 private:
  Witness* witness_;
};

}  // namespace stance::detail
