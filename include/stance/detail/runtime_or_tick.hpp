// The last word of a Machine.
#pragma once

#include <cstdint>
#include <memory>

namespace stance::detail {

class MachineRuntime;
struct DirectTick;

/// It owns the runtime that a machine has borrowed. While there is none, it may point to the DirectTick of the active
/// state instead, which saves a tick the search for it. Getting a runtime forgets that, since the state may then
/// change.
class RuntimeOrTick {
 public:
  RuntimeOrTick() = default;
  RuntimeOrTick(const RuntimeOrTick&) = delete;
  RuntimeOrTick& operator=(const RuntimeOrTick&) = delete;
  ~RuntimeOrTick();

  bool has_runtime() const { return (bits_ & owns_runtime) != 0; }
  /// These two need a runtime.
  MachineRuntime& operator*() const { return *address<MachineRuntime>(bits_ - owns_runtime); }
  MachineRuntime* operator->() const { return &**this; }
  /// Both may be null.
  std::unique_ptr<MachineRuntime> exchange(std::unique_ptr<MachineRuntime> runtime);

  /// Null if it is not known.
  const DirectTick* tick() const { return has_runtime() ? nullptr : address<const DirectTick>(bits_); }
  /// There must be no runtime.
  void set_tick(const DirectTick* tick) { bits_ = reinterpret_cast<std::uintptr_t>(tick); }

 private:
  static constexpr std::uintptr_t owns_runtime = 1;

  template <class T>
  static T* address(std::uintptr_t bits) {
    return reinterpret_cast<T*>(bits);  // NOLINT(performance-no-int-to-ptr): a Machine has no room for two pointers
  }

  std::uintptr_t bits_ = 0;
};

}  // namespace stance::detail
