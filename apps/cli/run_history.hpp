// Remembers an interactive run, so that any earlier tick can be reached again. It keeps a few snapshots and all that
// was typed, and repeats the run from a snapshot in a second world.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "stance/tracer.hpp"
#include "stance/world.hpp"

namespace stance::cli {

/// Returns an empty world with the rate and the seed of `world`. It reports no errors, since `world` has done that.
World scratch_world_for(const World& world);

/// An input or an `expect` that was typed after a tick.
struct TypedLine {
  std::int64_t tick;
  std::string agent;
  std::string event{};
  std::string value{};
  std::string action{};
  std::string expect{};
};

class RunHistory {
 public:
  explicit RunHistory(World& world) : world_(world) {}

  /// Forgets the past, and starts from the present state. Pass `loaded` if the world has just loaded that draft.
  void start(std::optional<Draft> loaded = std::nullopt);
  /// Call this after each step of the world.
  void note_step();
  void note_input(const Input& input);
  void note_expectation(const TypedLine& line) { inputs_.push_back(line); }

  /// Returns true if the typed lines are all that has happened to the world since it loaded its sheets.
  bool is_whole() const { return loaded_.has_value(); }
  const std::vector<TypedLine>& typed_lines() const { return inputs_; }

  /// Returns the earliest tick that `go_back` can reach.
  std::int64_t first_tick() const { return snapshots_.front().tick(); }
  /// Returns the earliest tick that `trace` can record.
  std::int64_t first_traceable_tick() const { return loaded_ ? 0 : first_tick() + 1; }
  /// Returns true if an input has run since the last step.
  bool has_new_input() const;

  /// Takes the world back to the end of a tick, and forgets all that came later. The inputs that were typed after that
  /// tick and before the next one are kept only if `keep_inputs` is true.
  void go_back(std::int64_t tick, bool keep_inputs);
  /// Lets the tracers record a tick and some ticks before it. The tick may be the next one. The world does not change.
  void trace(std::int64_t tick, std::span<const Tracer> tracers) const;

 private:
  const Snapshot& snapshot_at_or_before(std::int64_t tick) const;
  void repeat_inputs(World& copy) const;
  void repeat_until(std::int64_t tick, World& copy) const;

  World& world_;
  std::optional<Draft> loaded_;
  std::vector<Snapshot> snapshots_;  // They are `interval_` ticks apart. Each was taken before that tick's inputs.
  std::int64_t interval_ = 0;
  std::vector<TypedLine> inputs_;  // In the order of their ticks.
};

}  // namespace stance::cli
