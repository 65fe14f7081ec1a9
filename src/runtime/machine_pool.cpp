#include "runtime/machine_pool.hpp"

#include "runtime/machine_runtime.hpp"

namespace stance::detail {
namespace {

// It is held for a few instructions, and the core may not use a mutex, which some platforms lack.
class PoolLock {
 public:
  explicit PoolLock(const Program& program) : is_locked_(program.is_pool_locked) {
    while (is_locked_.exchange(true, std::memory_order_acquire)) continue;
  }
  PoolLock(const PoolLock&) = delete;
  PoolLock& operator=(const PoolLock&) = delete;
  ~PoolLock() { is_locked_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool>& is_locked_;
};

// Threads have their stacks far apart, so each tends to keep to a slot of its own.
std::size_t slot_of_thread() {
  const char on_stack = 0;
  return static_cast<std::size_t>(mix(reinterpret_cast<std::uintptr_t>(&on_stack) >> 18U));
}

}  // namespace

bool have_same_game(const GamePointer& a, const GamePointer& b) {
  return a.game_ == b.game_ && a.type_.tag == b.type_.tag;
}

MachineSetup::MachineSetup(const Program& its_program, MachinePool& its_pool, const MachineOptions& its_options,
                           std::ptrdiff_t its_owner_offset)
    : ticks(its_program.dispatch->ticks()),
      dispatch(*its_program.dispatch),
      program(its_program),
      owner_offset(its_owner_offset),
      lane_offset(Schema::offset_of_word(program.states[0].lanes.first)),
      wides_offset(program.schema.offset_of_wide(0)),
      slot_bytes(program.schema.offset_of_wide(program.schema.wides)),
      fixed_dt(Clock::at_rate(its_options.rate).dt),
      states(program.tree.unique_names()),
      events(dispatch.events()),
      options(its_options),
      pool(its_pool) {
  if (program.constants.empty()) return;
  std::unique_ptr<MachineRuntime> host = pool.take();  // A constant asks nothing of it.
  constants = evaluate_constants(program, options.rate, *host);
  pool.give_back(std::move(host));
}

// Functions cannot be compared, so a machine that has any gets a setup of its own.
bool MachineSetup::suits(const MachineOptions& other, std::ptrdiff_t other_offset) const {
  return !other.post && !other.report && other.rate == options.rate && other.max_letters == options.max_letters &&
         have_same_game(other.game, options.game) && other.payloads.data() == options.payloads.data() &&
         other.payloads.size() == options.payloads.size() && other_offset == owner_offset;
}

MachineSetup& MachineSetup::acquire(const OwnerAndChart& chart, const MachineOptions& options) {
  constexpr std::size_t most_shared = 32;
  require(chart.program != nullptr, "a Machine cannot run a chart that was moved from");
  const Program& program = *chart.program;
  const std::ptrdiff_t offset = static_cast<std::byte*>(chart.chart_owner) - static_cast<std::byte*>(chart.owner);
  const auto add_reference = [&](MachineSetup& setup) -> MachineSetup& {
    if (setup.references_.fetch_add(1) == 0) setup.kept_program_ = chart.program;
    return setup;
  };
  {
    const PoolLock lock{program};
    if (program.machine_pool == nullptr) program.machine_pool = std::make_shared<MachinePool>();
    for (const std::unique_ptr<MachineSetup>& setup : program.machine_pool->setups_) {
      if (setup->suits(options, offset)) return add_reference(*setup);
    }
  }
  auto setup = std::make_unique<MachineSetup>(program, *program.machine_pool, options, offset);
  const PoolLock lock{program};
  std::vector<std::unique_ptr<MachineSetup>>& shared = program.machine_pool->setups_;
  setup->is_in_pool_ = setup->suits(options, offset) && shared.size() < most_shared;
  return add_reference(setup->is_in_pool_ ? *shared.emplace_back(std::move(setup)) : *setup.release());
}

void MachineSetup::drop_reference() {
  for (std::size_t count = references_.load(); count > 1;) {
    if (references_.compare_exchange_weak(count, count - 1)) return;
  }
  // These two outlive the lock, which is part of the chart.
  std::shared_ptr<const Program> last_holder;
  std::unique_ptr<MachineSetup> unshared;
  const PoolLock lock{program};
  if (references_.fetch_sub(1) > 1) return;
  last_holder = std::move(kept_program_);
  if (!is_in_pool_) unshared.reset(this);
}

MachinePool::~MachinePool() {
  for (Slot& slot : slots_) delete slot.runtime.load();
}

std::unique_ptr<MachineRuntime> MachinePool::take() {
  const std::size_t first = slot_of_thread();
  for (std::size_t step = 0; step < slots_.size(); ++step) {
    std::atomic<MachineRuntime*>& slot = slots_[(first + step) % slots_.size()].runtime;
    if (slot.load(std::memory_order_relaxed) == nullptr) continue;
    if (MachineRuntime* free = slot.exchange(nullptr, std::memory_order_acquire))
      return std::unique_ptr<MachineRuntime>{free};
  }
  return std::make_unique<MachineRuntime>();
}

void MachinePool::give_back(std::unique_ptr<MachineRuntime> runtime) {
  const std::size_t first = slot_of_thread();
  for (std::size_t step = 0; step < slots_.size() && runtime != nullptr; ++step) {
    std::atomic<MachineRuntime*>& slot = slots_[(first + step) % slots_.size()].runtime;
    if (slot.load(std::memory_order_relaxed) == nullptr) runtime.reset(slot.exchange(runtime.release()));
  }
}

void prepare_machines(const std::shared_ptr<const Program>& program) {
  MachineSetup& setup = MachineSetup::acquire({nullptr, nullptr, program}, {});
  std::unique_ptr<MachineRuntime> runtime = setup.pool.take();
  runtime->reserve(*program);
  setup.pool.give_back(std::move(runtime));
  setup.drop_reference();
}

}  // namespace stance::detail
