// Ticks the agents that have no owner in whatever order is fastest, and then tells the world what they did in the order
// of spawning. On a tick they cannot affect one another, so the result is that of ticking them one at a time.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "stance/world.hpp"
#include "world/batch/worker.hpp"

namespace stance::detail {

/// For tests and benchmarks. A game always has the best.
enum class Batching { off, portable, best };

class Batcher {
 public:
  using Crowds = std::vector<std::unique_ptr<Crowd>>;
  /// Runs what is left of an agent's tick, alone.
  using Finish = std::function<void(AgentId, Rest)>;

  Batcher(ExecutionContext& world, const Crowds& crowds, const Roster& roster, const ParallelFor& parallel_for,
          Finish finish)
      : world_(world), crowds_(crowds), roster_(roster), parallel_for_(parallel_for), finish_(std::move(finish)) {}

  void use(Batching batching) { batching_ = batching; }

  using Image = std::vector<std::optional<Shelves::Image>>;  // by crowd
  void capture(Image& image) const;
  /// After the crowds and the roster.
  void restore(const Image& image);
  /// Drops all that it knows of the crowds, before their charts go.
  void forget();

  bool is_idle() const { return shelves_.empty(); }
  /// Null unless that crowd is batched. Its shelves must hear of all that happens to its rows.
  Shelves* shelves(std::size_t crowd) const { return crowd < shelves_.size() ? shelves_[crowd].get() : nullptr; }

  /// False if no crowd is large enough for batches to pay.
  bool begin_tick();
  /// Whether enough of the rows that `tick` would look at have these ids.
  bool pays(Range ids) const;
  /// Null for all ids.
  void tick(const Range* ids);
  void finish_tick();

 private:
  void run_jobs(const Range* ids);
  void replay();

  ExecutionContext& world_;
  const Crowds& crowds_;
  const Roster& roster_;
  const ParallelFor& parallel_for_;
  Finish finish_;
  Batching batching_ = Batching::best;

  std::vector<std::unique_ptr<Shelves>> shelves_;  // by crowd
  std::vector<std::unique_ptr<Worker>> workers_;
  std::vector<Job> jobs_;
  std::vector<std::uint32_t> woken_;

  struct Pointer {
    std::uint32_t agent;
    std::uint32_t worker;
    std::uint32_t entry;
  };
  std::vector<Pointer> order_;
  std::vector<Pointer> spare_order_;
};

}  // namespace stance::detail
