// The state pattern with a global state and a previous state, which is what a Machine replaces in most games.
#include <utility>

#include "agents.hpp"

namespace bench {
namespace {

struct Worker;

struct WorkerState {
  virtual ~WorkerState() = default;
  virtual void enter(Worker& /*worker*/) const {}
  virtual void update(Worker& worker) const = 0;
  virtual void exit(Worker& /*worker*/) const {}
};

struct Worker : Miner {
  explicit Worker(const Seed& seed);

  void tick() {
    global->update(*this);
    state->update(*this);
  }

  void go(const WorkerState& next) {
    state->exit(*this);
    previous = std::exchange(state, &next);
    state->enter(*this);
  }

  const WorkerState* global;
  const WorkerState* state;
  const WorkerState* previous = nullptr;
};

enum Place { home, mine, bank, saloon };

template <Place place>
struct WorkerAt : WorkerState {
  void enter(Worker& worker) const override { worker.place = place; }
  void update(Worker& worker) const override;
  void exit(Worker& worker) const override {
    if (place == home) worker.wealth = 0;
  }
};

template <Place place>
const WorkerAt<place> worker_at{};

template <Place place>
void WorkerAt<place>::update(Worker& worker) const {
  if constexpr (place == home) {
    if (--worker.fatigue <= 0) worker.go(worker_at<mine>);
  } else if constexpr (place == mine) {
    ++worker.fatigue;
    if (++worker.gold >= worker.pocket) return worker.go(worker_at<bank>);
    if (worker.thirst >= worker.thirsty) worker.go(worker_at<saloon>);
  } else if constexpr (place == bank) {
    worker.wealth += std::exchange(worker.gold, 0);
    worker.wealth >= worker.comfort ? worker.go(worker_at<home>) : worker.go(worker_at<mine>);
  } else {
    worker.thirst = 0;
    worker.wealth -= 2;
    worker.go(worker_at<mine>);
  }
}

struct GetsThirsty : WorkerState {
  void update(Worker& worker) const override { ++worker.thirst; }
};

const GetsThirsty gets_thirsty;

Worker::Worker(const Seed& seed) : Miner(seed), global(&gets_thirsty), state(&worker_at<mine>) {}

const bool registered = register_implementation<Owners<Worker>>("machine classes", "virtual") &&
                        register_implementation<Owners<Worker>>("machine rows", "virtual");

}  // namespace
}  // namespace bench
