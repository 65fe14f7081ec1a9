// Runs the routine of an agent that has an owner: as generated C++ if there is any, and otherwise step by step.
#pragma once

#include "base/exact_floats.hpp"
#include "ir/dispatch_table.hpp"

namespace stance::detail {

Rest interpret_routine(const Routine& routine, RoutineCall& call);

/// Where the values of one agent are.
struct RoutineData {
  Word* constants;
  Byte* words;
  Byte* wides;
  void* owner;
};

inline void set_bases(const RoutineData& data, RoutineCall& call) {
  call.base(Location::Base::constant) = reinterpret_cast<Byte*>(data.constants);
  call.base(Location::Base::word) = data.words;
  call.base(Location::Base::wide) = data.wides;
  call.base(Location::Base::member) = static_cast<Byte*>(data.owner);
}

/// The call must have its `time` and its `perform`.
inline Rest run_routine(const MachineRoutine& routine, const RoutineData& data, RoutineCall& call) {
  set_bases(data, call);
  const auto run = [&] {
    return routine.compiled != nullptr ? routine.compiled(call, routine.arguments.data())
                                       : interpret_routine(routine, call);
  };
  if (!routine.uses_floats) return run();
  const ExactFloats exact;
  return run();
}

}  // namespace stance::detail
