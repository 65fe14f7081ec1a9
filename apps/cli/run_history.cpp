// Remembers an interactive run, so that any earlier tick can be reached again.
#include "run_history.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace stance::cli {
namespace {

constexpr std::int64_t first_snapshot_interval = 256;
constexpr std::size_t max_snapshots = 64;
constexpr std::size_t max_snapshot_bytes = std::size_t{256} << 20;
constexpr std::int64_t max_traced_ticks = 10'000;

}  // namespace

World scratch_world_for(const World& world) {
  return World{{.rate = world.rate(), .seed = world.seed(), .report = [](const Diagnostic& /*diagnostic*/) {}}};
}

void RunHistory::start(std::optional<Draft> loaded) {
  loaded_ = std::move(loaded);
  inputs_.clear();
  snapshots_.clear();
  interval_ = first_snapshot_interval;
  world_.snapshot(snapshots_.emplace_back());
}

void RunHistory::note_step() {
  if (world_.tick() - snapshots_.back().tick() < interval_) return;
  world_.snapshot(snapshots_.emplace_back());
  const std::size_t count = snapshots_.size();
  if (count < 3 || (count <= max_snapshots && count * snapshots_.back().size() <= max_snapshot_bytes)) return;
  // Every second snapshot is dropped, so that a longer run needs no more memory.
  for (std::size_t index = 2; index < count; index += 2) snapshots_[index / 2] = std::move(snapshots_[index]);
  snapshots_.resize((count + 1) / 2);
  interval_ *= 2;
}

void RunHistory::note_input(const Input& input) {
  inputs_.push_back({world_.tick(), std::string{input.agent}, std::string{input.event}, std::string{input.value},
                     std::string{input.action}});
}

bool RunHistory::has_new_input() const {
  return std::any_of(std::ranges::lower_bound(inputs_, world_.tick(), {}, &TypedLine::tick), inputs_.end(),
                     [](const TypedLine& line) { return line.expect.empty(); });
}

void RunHistory::go_back(std::int64_t tick, bool keep_inputs) {
  while (snapshots_.back().tick() > tick) snapshots_.pop_back();
  while (!inputs_.empty() && inputs_.back().tick >= tick + (keep_inputs ? 1 : 0)) inputs_.pop_back();
  // The ticks are repeated in a second world, so that the log and the report do not get them twice.
  World copy = scratch_world_for(world_);
  copy.restore(snapshots_.back());
  repeat_until(tick, copy);
  repeat_inputs(copy);
  Snapshot reached;
  copy.snapshot(reached);
  world_.restore(reached);
}

void RunHistory::trace(std::int64_t tick, std::span<const Tracer> tracers) const {
  World copy = scratch_world_for(world_);
  const bool traces_loading = loaded_ && tick <= max_traced_ticks;
  if (!traces_loading) {
    const std::int64_t first = std::max(tick - max_traced_ticks, first_tick());
    copy.restore(snapshot_at_or_before(first));
    repeat_until(first, copy);
  }
  for (const Tracer& tracer : tracers) copy.observe(tracer);
  if (traces_loading && !copy.load(*loaded_)) return;
  repeat_until(tick, copy);
}

const Snapshot& RunHistory::snapshot_at_or_before(std::int64_t tick) const {
  return *(std::ranges::upper_bound(snapshots_, tick, {}, &Snapshot::tick) - 1);
}

void RunHistory::repeat_inputs(World& copy) const {
  const auto first = std::ranges::lower_bound(inputs_, copy.tick(), {}, &TypedLine::tick);
  const auto last = std::ranges::upper_bound(inputs_, copy.tick(), {}, &TypedLine::tick);
  for (const TypedLine& input : std::span{first, last}) {
    if (!input.expect.empty()) continue;
    static_cast<void>(copy.input({input.agent, input.event, input.value, input.action}));  // It has compiled before.
  }
}

void RunHistory::repeat_until(std::int64_t tick, World& copy) const {
  while (copy.tick() < tick && !copy.halted()) {
    repeat_inputs(copy);
    copy.step();
  }
}

}  // namespace stance::cli
