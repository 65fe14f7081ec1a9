// Lets the engine run a C function as a call, a formula or a hook.
#pragma once

#include <cstddef>

#include "stance/detail/native.hpp"
#include "stance/stance.h"

namespace stance::capi {

struct HostedWorld;

struct Callback {
  HostedWorld* world = nullptr;
  stance_callback function = nullptr;
  void* context = nullptr;
  stance_record_kind kind = 0;
  const char* name = nullptr;  // a lasting text: the name of the call or the formula, or the path of the state
  std::size_t arguments = 0;
  detail::Type result = detail::Type::unknown;  // of a formula
};

detail::Native to_native(const Callback& callback);

}  // namespace stance::capi
