// Turns objects into handles that can be checked. A handle is a number that is never used again, so a stale or made-up
// handle finds nothing.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <utility>

namespace stance::capi {

/// A lock for a few instructions. WebAssembly has no std::mutex.
class SpinLock {
 public:
  explicit SpinLock(std::atomic<bool>& flag) : flag_(flag) {
    while (flag_.exchange(true, std::memory_order_acquire)) {
    }
  }
  SpinLock(const SpinLock&) = delete;
  SpinLock& operator=(const SpinLock&) = delete;
  ~SpinLock() { flag_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool>& flag_;
};

/// Objects under numbers, for any number of threads. An object is never destroyed while the lock is held.
template <class Object>
class Registry {
 public:
  /// It is never destroyed, because a host's collector may release handles while the program ends.
  static Registry& instance() {
    static Registry& registry = *new Registry;
    return registry;
  }

  void put(std::uintptr_t number, std::shared_ptr<Object> object) {
    const SpinLock lock{is_locked_};
    objects_[number].swap(object);
  }

  std::shared_ptr<Object> find(std::uintptr_t number) {
    const SpinLock lock{is_locked_};
    const auto found = objects_.find(number);
    return found == objects_.end() ? nullptr : found->second;
  }

  std::shared_ptr<Object> take(std::uintptr_t number) {
    const SpinLock lock{is_locked_};
    const auto entry = objects_.extract(number);
    return entry.empty() ? nullptr : std::move(entry.mapped());
  }

 private:
  std::atomic<bool> is_locked_ = false;
  std::unordered_map<std::uintptr_t, std::shared_ptr<Object>> objects_;
};

/// All kinds of handle share this count, so a handle of the wrong kind finds nothing either.
inline std::atomic<std::uintptr_t> last_handle = 0;

inline std::uintptr_t number_of(const void* handle) { return reinterpret_cast<std::uintptr_t>(handle); }

template <class Handle, class Object>
void make_handle(std::shared_ptr<Object> object, Handle& handle) {
  const std::uintptr_t number = ++last_handle;
  Registry<Object>::instance().put(number, std::move(object));
  handle = reinterpret_cast<Handle>(number);  // NOLINT(performance-no-int-to-ptr): It is never dereferenced.
}

}  // namespace stance::capi
