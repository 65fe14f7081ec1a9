// What the machines of one chart share: their setups, and the runtimes that they borrow. Any thread may use it.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <vector>

#include "base/memory.hpp"
#include "ir/dispatch_table.hpp"
#include "stance/machine.hpp"

namespace stance::detail {

class MachinePool;

/// What stays the same while a machine runs. Its copies share it, and so do machines that start with equal options.
class MachineSetup {
 public:
  /// Finds a setup or makes one, and adds a reference to it.
  static MachineSetup& acquire(const OwnerAndChart& chart, const MachineOptions& options);
  MachineSetup(const Program& its_program, MachinePool& its_pool, const MachineOptions& its_options,
               std::ptrdiff_t its_owner_offset);

  /// The caller must hold a reference already.
  void add_reference() { references_.fetch_add(1, std::memory_order_relaxed); }
  /// It may destroy the setup, and the chart with it.
  void drop_reference();
  const std::shared_ptr<const Program>& shared_program() const { return kept_program_; }

  // A tick reads these first ones.
  const DirectTick* ticks;
  const DispatchTable& dispatch;
  const Program& program;
  std::ptrdiff_t owner_offset;  // from the machine's Owner to the chart's
  // These three are in bytes.
  std::uint32_t lane_offset;
  std::uint32_t wides_offset;
  std::uint32_t slot_bytes;
  float fixed_dt;
  KeyPlaces states;
  KeyTable events;  // a copy of those of the dispatch table, which is one step nearer

  MachineOptions options;  // Its `seed`, `stream` and `id` are those of any one machine.
  std::vector<Word> constants;
  MachinePool& pool;

 private:
  bool suits(const MachineOptions& other, std::ptrdiff_t other_offset) const;

  alignas(cache_line) std::atomic<std::size_t> references_ = 0;
  std::shared_ptr<const Program> kept_program_;  // while it has references
  bool is_in_pool_ = false;
};

class MachinePool {
 public:
  MachinePool() = default;
  MachinePool(const MachinePool&) = delete;
  MachinePool& operator=(const MachinePool&) = delete;
  ~MachinePool();

  /// Makes a new one if none is free.
  std::unique_ptr<MachineRuntime> take();
  void give_back(std::unique_ptr<MachineRuntime> runtime);

 private:
  friend class MachineSetup;

  struct alignas(cache_line) Slot {
    std::atomic<MachineRuntime*> runtime = nullptr;
  };

  std::array<Slot, 16> slots_;
  std::vector<std::unique_ptr<MachineSetup>> setups_;
};

}  // namespace stance::detail
