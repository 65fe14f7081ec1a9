// What the fuzzers of sheets ask of every result.
#pragma once

#include <cstdlib>
#include <stance/stance.hpp>

namespace stance::fuzz {

/// A refusal must say why, and a mark must lie inside its cell.
template <class T>
bool accepted(const Result<T>& result) {
  for (const Diagnostic& diagnostic : result.diagnostics()) {
    if (diagnostic.offset + diagnostic.length > diagnostic.text.size()) std::abort();
  }
  const bool silent = to_string(result.diagnostics()).empty();
  if (!result && silent) std::abort();
  return static_cast<bool>(result);
}

inline void run_briefly(const Result<Draft>& draft) {
  if (!accepted(draft)) return;
  World world{{.max_letters = 1000, .max_agents = 300, .max_agent_bytes = 1 << 20, .report = [](const Diagnostic&) {}}};
  if (!accepted(world.load(draft.value()))) return;
  for (int tick = 0; tick < 8; ++tick) world.step();
}

}  // namespace stance::fuzz
