// All that a Machine keeps of a plain agent. It needs no other memory unless its chart has many slots.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "stance/detail/x11.hpp"
#include "stance/message.hpp"
#include "stance/record.hpp"

namespace stance::detail {

class MachineSetup;

class MachineData {
 public:
  static constexpr std::size_t inline_bytes = 56;

  MachineData() = default;
  /// All slots are 0. It takes over the caller's reference to the setup.
  MachineData(MachineSetup& its_setup, AgentId its_id);
  MachineData(const MachineData& other) { *this = other; }
  MachineData(MachineData&& other) noexcept { *this = static_cast<MachineData&&>(other); }
  MachineData& operator=(const MachineData& other);
  MachineData& operator=(MachineData&& other) noexcept;
  ~MachineData();

  /// Null until the machine starts.
  MachineSetup* setup() const { return setup_; }

  /// The agent's words, and then its wide values.
  unsigned char* slots() {
    if (!is_on_heap_) return storage_.data();
    unsigned char* address = nullptr;
    std::memcpy(&address, storage_.data(), sizeof address);
    return address;
  }

 private:
  void allocate(MachineSetup* setup);
  void clear();

  alignas(8) std::array<unsigned char, inline_bytes> storage_{};  // the slots, or their address
  MachineSetup* setup_ = nullptr;
  bool is_on_heap_ = false;

 public:
  bool is_busy = false;  // It belongs to the object, and is never copied.
  Status status = Status::absent;
  AgentId id{};
  // These three are the clock, unless the machine has a MachineRuntime, which then keeps it.
  std::uint32_t tick = 0;
  float dt = 0;
  double now = 0;
};

}  // namespace stance::detail
