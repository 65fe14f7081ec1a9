// What an agent has at hand while it runs.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/exact_floats.hpp"
#include "runtime/agent.hpp"
#include "runtime/clock.hpp"
#include "runtime/observers.hpp"

namespace stance::detail {

/// A message being handled, or raised and waiting. A sheet's has a `type` and a `value`; one from C++ a `payload`.
struct Arrival {
  std::span<const Event> events{};
  std::span<const std::uint64_t> keys{};  // see Signal::keys
  AgentId sender{};
  Type type = Type::unknown;
  Word value = 0;
  const Payload* payload = nullptr;
  bool is_mail = false;
  StateIndex done = missing;      // for `done`: the state that it is raised for
  const Place* origin = nullptr;  // of the action that raised it
};

/// A change of state that C++ has asked for.
struct Request {
  Way way = Way::stay;
  StateIndex target = missing;
  StateIndex source = 0;
};

/// The one who steps an agent, and stands for all outside it.
class Host {
 public:
  virtual void post(const Code& code, const Mailing& mailing, AgentId sender, AgentId to, float seconds,
                    Word value) = 0;
  virtual void post(const Recipient& to, std::span<const Event> events, const SendOptions& options) = 0;
  virtual void cancel(AgentId sender, std::uint64_t set) = 0;
  /// For an agent with no owner.
  virtual void call_later(const Native& function, AgentId agent, std::span<const Value> arguments) = 0;
  virtual AgentId find(const CastName& name) const = 0;
  virtual void append_name(AgentId agent, std::string& text) const = 0;
  virtual void report(const Diagnostic& diagnostic) = 0;

 protected:
  ~Host() = default;
};

class ExecutionContext {
 public:
  ExecutionContext(Host& its_host, const Clock& its_clock) : host(its_host), clock(its_clock) {}

  Host& host;
  Clock clock;
  Observers observers;
  GamePointer game;

  Agent agent;
  std::int32_t index = 0;  // within its row of the agents table, while it spawns
  const Arrival* arrival = nullptr;
  std::vector<Arrival> raised;
  std::vector<Request> requests;

  /// Fills in when and who.
  void tell(Record record) {
    record.tick = clock.tick;
    record.agent = agent.id;
    observers.tell(record);
  }

  /// Runs a piece of the game's C++, filling in the rest of its frame.
  Word run(const NativeUse& use, Frame frame) {
    const Slot locals = agent.plan(use.state).locals;
    frame.turn = this;
    frame.owner = agent.owner;
    frame.locals = locals == missing ? nullptr : &agent[locals];
    frame.state = use.state;
    frame.dt = clock.dt;
    return use.native(frame);
  }

  /// The arrival as the game sees it; null if there is none.
  const Message* message();

  /// Raises a message from C++, keeping a copy of all that it borrows.
  void raise(std::span<const Event> events, AgentId sender, const Payload& payload, bool is_mail);
  void clear_queues();

 private:
  struct Parcel {
    Signal signal;
    Payload payload;
  };

  std::vector<std::unique_ptr<Parcel>> parcels_;
  std::size_t parcels_in_use_ = 0;
  Payload payload_;
  std::optional<Message> message_;
};

/// Sets a flag for as long as it lives.
class ScopedFlag {
 public:
  explicit ScopedFlag(bool& flag) : flag_(flag) { flag_ = true; }
  ScopedFlag(const ScopedFlag&) = delete;
  ScopedFlag& operator=(const ScopedFlag&) = delete;
  ~ScopedFlag() { flag_ = false; }

 private:
  bool& flag_;
};

/// Marks a world or a machine as running the engine's arithmetic, for as long as it lives.
class Running {
 public:
  explicit Running(bool& busy) : busy_(busy) {}

 private:
  ScopedFlag busy_;
  ExactFloats exact_;
};

}  // namespace stance::detail
