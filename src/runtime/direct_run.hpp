// One tick or one event of a Machine that needs no interpreter so far. machine_direct.cpp has its usual steps. The
// functions here are for the rare ones, and most of them make the machine borrow a runtime.
#pragma once

#include "runtime/machine_runtime.hpp"

namespace stance::detail {

class DirectRun {
 public:
  /// `owner` is the chart's Owner. The caller keeps the machine busy for as long as it uses this object.
  DirectRun(MachineCore& machine, void* owner, float dt, const Event* event = nullptr)
      : frame{.direct = this, .dt = dt}, machine_(machine), owner_(owner), event_(event) {}
  DirectRun(const DirectRun&) = delete;
  DirectRun& operator=(const DirectRun&) = delete;
  ~DirectRun() {
    if (has_runtime()) [[unlikely]]
      end();
  }

  Frame frame;

  static MachineData& data_of(MachineCore& machine) { return machine.data_; }
  static RuntimeOrTick& runtime_of(MachineCore& machine) { return machine.runtime_; }
  const MachineSetup& setup() const { return *machine_.data_.setup(); }
  bool has_runtime() const { return machine_.runtime_.has_runtime(); }
  double now() const { return has_runtime() ? machine_.runtime_->state.clock.now : machine_.data_.now; }
  /// It has no owner, and may have no clock.
  Agent agent() const { return machine_.agent(nullptr); }
  MachineRuntime& runtime();

  bool wants_changes() const { return has_runtime() && machine_.runtime_->context().observers.want_changes(); }
  /// Takes the move that the last hook has chosen. Returns false if it cannot be taken.
  bool interpret_decision(Move& move);
  /// Settles after the global state's hook. Returns the hooks of the active state, or null if the interpreter must
  /// tick.
  const DirectTick* settle();
  void interpret_states();
  void finish_tick(Rest rest);
  void finish_event();

 private:
  void end();

  MachineCore& machine_;
  void* owner_;
  const Event* event_;
};

}  // namespace stance::detail
