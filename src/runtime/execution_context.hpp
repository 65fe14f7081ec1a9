// Everything that an agent and its C++ hooks can reach while the agent runs.
#pragma once

#include "base/exact_floats.hpp"
#include "runtime/agent.hpp"
#include "runtime/clock.hpp"
#include "runtime/commands.hpp"
#include "runtime/draw_source.hpp"
#include "runtime/observers.hpp"

namespace stance::detail {

/// A change of state that C++ has asked for.
struct Request {
  Target target{};
  StateIndex source = 0;
};

/// It changes no state unless the hook has chosen.
inline Target target_of(const Decision& decision) {
  switch (decision.kind) {
    case Decision::Kind::go: return {decision.state};
    case Decision::Kind::resume_shallow: return {decision.state, History::shallow};
    case Decision::Kind::resume_deep: return {decision.state, History::deep};
    case Decision::Kind::back: return Target::previous();
    case Decision::Kind::open:
    case Decision::Kind::closed: break;
  }
  return {};
}

class ExecutionContext {
 public:
  ExecutionContext(Host& its_host, const Clock& its_clock) : host(its_host), clock(its_clock) {}

  Host& host;
  Clock clock;
  Observers observers;
  GamePointer game;
  DrawSource* draw_source = nullptr;

  Agent agent;
  std::int32_t index = 0;  // the agent's number within its row of the agents table, while it spawns
  const IncomingMessage* message = nullptr;
  std::optional<double> deferred_until;  // if a hook has deferred that message
  // The agent handles these when it next settles. Add to them only through `queue`.
  std::vector<IncomingMessage> raised;
  std::vector<Request> requests;

  void queue(const IncomingMessage& event) {
    raised.push_back(event);
    has_queued_work_ = true;
  }
  void queue(const Request& request) {
    requests.push_back(request);
    has_queued_work_ = true;
  }

  /// Asks for the message to be kept once it has been handled.
  void defer(double until) {
    deferred_until = until;
    has_queued_work_ = true;
  }

  /// Asks for the agent to exit all of its states when it next settles.
  void queue_stop() { is_stopping_ = has_queued_work_ = true; }
  bool is_stopping() const { return is_stopping_; }

  /// Passes a record to the observers, with the tick and the agent filled in.
  void notify(Record record) {
    record.tick = clock.tick;
    record.agent = agent.id;
    observers.notify(record);
  }

  /// Runs a function of the game's C++, and fills in the rest of its frame.
  Word call(const NativeUse& use, Frame&& frame) { return call(use, frame); }
  Word call(const NativeUse& use, Frame& frame) {
    const Slot locals = agent.info(use.state).locals;
    frame.context = this;
    frame.locals = locals == missing ? nullptr : &agent[locals];
    frame.state = use.state;
    frame.dt = agent.clock->dt;
    const Word result = use.native(frame, agent.owner);
    if (frame.is_cut) report_cut_integer(*agent.program, use.native, host);
    return result;
  }

  /// The message as the game sees it. Null if none is being handled.
  const Message* public_message();

  /// Raises a message from C++, and keeps a copy of all that it borrows.
  void raise(std::span<const Event> events, AgentId sender, const Payload& payload, bool is_mail);
  bool has_queued_work() const { return has_queued_work_; }
  void clear_queues();

 private:
  struct MessageCopy {
    OwnedEvents events;
    Payload payload;
  };

  bool has_queued_work_ = false;  // A machine asks after every hook, and one flag is quicker than two lists.
  bool is_stopping_ = false;
  std::vector<std::unique_ptr<MessageCopy>> copies_;
  std::size_t copies_in_use_ = 0;
  Payload payload_;
  std::optional<Message> message_;
};

/// Freezes an agent or sets its time scale. It leaves a shared clock shared if nothing would change.
void change_clock(Agent& agent, const command::ChangeClock& change, const Clock& host_clock, Host& host);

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

/// For as long as it lives, a world or a machine is busy, and floats are computed the same way on every platform.
class BusyScope {
 public:
  explicit BusyScope(bool& busy) : busy_(busy) {}

 private:
  ScopedFlag busy_;
  ExactFloats exact_;
};

}  // namespace stance::detail
