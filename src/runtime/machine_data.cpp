#include "stance/detail/machine_data.hpp"

#include <new>
#include <tuple>
#include <utility>

#include "runtime/machine_pool.hpp"

namespace stance::detail {

namespace {

constexpr std::align_val_t locals_alignment{16};

}  // namespace

MachineData::MachineData(MachineSetup& its_setup, AgentId its_id) : id(its_id), dt(its_setup.fixed_dt) {
  allocate(&its_setup);
  if (is_on_heap_) std::memset(slots(), 0, its_setup.slot_bytes);
}

MachineData::~MachineData() { clear(); }

void MachineData::allocate(MachineSetup* setup) {
  setup_ = setup;
  if (setup == nullptr) return;
  if (setup->slot_bytes <= inline_bytes && setup->program.locals_alignment * sizeof(Word) <= alignof(Wide)) return;
  const void* const address = ::operator new(setup->slot_bytes, locals_alignment);
  std::memcpy(storage_.data(), &address, sizeof address);
  is_on_heap_ = true;
}

void MachineData::clear() {
  if (is_on_heap_) ::operator delete(slots(), locals_alignment);
  is_on_heap_ = false;
  if (setup_ != nullptr) std::exchange(setup_, nullptr)->drop_reference();
}

MachineData& MachineData::operator=(const MachineData& other) {
  if (this == &other) return *this;
  if (setup_ != other.setup_) {
    clear();
    if (other.setup_ != nullptr) other.setup_->add_reference();
    allocate(other.setup_);
  }
  if (is_on_heap_) {
    std::memcpy(slots(), const_cast<MachineData&>(other).slots(), setup_->slot_bytes);
  } else {
    storage_ = other.storage_;
  }
  std::tie(status, id, tick, dt, now) = std::tie(other.status, other.id, other.tick, other.dt, other.now);
  return *this;
}

MachineData& MachineData::operator=(MachineData&& other) noexcept {
  if (this == &other) return *this;
  clear();
  storage_ = other.storage_;
  setup_ = std::exchange(other.setup_, nullptr);
  is_on_heap_ = std::exchange(other.is_on_heap_, false);
  status = std::exchange(other.status, Status::absent);
  std::tie(id, tick, dt, now) = std::tie(other.id, other.tick, other.dt, other.now);
  return *this;
}

}  // namespace stance::detail
